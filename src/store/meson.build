store_needs = [base, dependency('sqlite3'), dependency('libpq'), dependency('libsodium'),
  dependency('libzstd')]
store = declare_dependency(
  dependencies: store_needs,
  link_with: static_library('store',
    'move.c', 'postgres.c', 'postgres_text.c', 'shared.c', 'sqlite.c',
    'audit.c', 'backup.c', 'check.c', 'database.c', 'expiry.c', 'folder.c', 'keys.c', 'ledger.c',
    'outcomes.c', 'pictures.c', 'prototypes.c', 'recordings.c', 'review.c', 'runs.c', 'schema.c',
    'seal.c', 'seals.c', 'settings.c', 'signatures.c', 'standings.c', 'trouble.c', 'vault.c',
    'guesses.c', 'sessions.c', 'totals.c',
    'versions.c', 'visual.c', 'workflows.c',
    dependencies: store_needs))
