store_needs = [base, dependency('sqlite3'), dependency('libpq'), dependency('libsodium'),
  dependency('libzstd')]
store = declare_dependency(
  dependencies: store_needs,
  link_with: static_library('store',
    'audit.c', 'backup.c', 'batch_lists.c', 'batches.c', 'check.c', 'claims.c', 'database.c',
    'duties.c', 'exceptions.c', 'expiry.c', 'folder.c', 'guesses.c', 'keys.c', 'lanes.c',
    'ledger.c', 'move.c', 'notices.c', 'offers.c', 'outcomes.c', 'pictures.c', 'postgres.c',
    'postgres_text.c', 'prototypes.c', 'queueing.c', 'recordings.c', 'runs.c', 'schema.c', 'seal.c',
    'sealed_columns.c', 'sessions.c', 'settings.c', 'shared.c', 'signatures.c', 'sqlite.c',
    'standings.c', 'trouble.c', 'upkeep.c', 'vault.c', 'versions.c', 'visual.c', 'workers.c',
    'workflows.c',
    dependencies: store_needs))
