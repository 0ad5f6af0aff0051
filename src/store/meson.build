store_needs = [base, dependency('sqlite3'), dependency('libsodium'), dependency('libzstd')]
store = declare_dependency(
  dependencies: store_needs,
  link_with: static_library('store',
    'check.c', 'database.c', 'folder.c', 'ledger.c', 'pictures.c', 'prototypes.c', 'recordings.c',
    'review.c', 'runs.c', 'schema.c', 'seal.c', 'signatures.c', 'standings.c',
    'trouble.c', 'workflows.c',
    dependencies: store_needs))
