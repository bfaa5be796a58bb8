format: jb-book
root: book/index
parts:
  - caption: Before you start
    chapters:
      - file: book/prerequisites
      - file: book/notation
  - caption: Chapters
    chapters:
      - file: notebooks/01-bayes-classifier
      - file: notebooks/02-markov-to-hoeffding
      - file: notebooks/03-mcdiarmid
      - file: notebooks/04-uniform-convergence
      - file: notebooks/05-rademacher-complexity
      - file: notebooks/06-symmetrization
      - file: notebooks/07-generalization-bounds
  - caption: Appendices
    chapters:
      - file: book/checked
      - file: notebooks/write-your-own-proof
      - file: book/practice
      - file: book/concordance
      - file: book/package
      - file: book/bibliography
      - file: book/terms
