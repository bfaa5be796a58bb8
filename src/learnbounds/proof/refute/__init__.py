"""The search for counterexamples. It can refuse a step, and never prove one."""
