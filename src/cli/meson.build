cli_dependencies = [learn, run]
cli_sources = files(
  'build.c',
  'cli.c',
  'doctor.c',
  'find.c',
  'forget.c',
  'full.c',
  'image.c',
  'list.c',
  'main.c',
  'picture.c',
  'record.c',
  'report.c',
  'rows.c',
  'run.c',
  'show.c',
  'where.c',
)
