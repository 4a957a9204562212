# Shell tasks need no agent. Leave out `run`, and the title and description go to one.
tasks:
  - title: Add French
    run: echo Bonjour > words/fr.txt
    parallel_group: 1
  - title: Add Spanish
    run: echo Hola > words/es.txt
    parallel_group: 1
  - title: Add Japanese
    run: echo こんにちは > words/ja.txt
    parallel_group: 1
  - title: List the languages
    run: ls words | sed 's/\.txt$//' > LANGUAGES
    parallel_group: 2
