cli_dependencies = [store, sheet, screen, record]
cli_sources = files(
  'cli.c',
  'forget.c',
  'list.c',
  'main.c',
  'picture.c',
  'record.c',
  'rows.c',
)
