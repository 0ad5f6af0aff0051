cli_dependencies = [store, sheet, screen, record]
cli_sources = files(
  'cli.c',
  'main.c',
)
