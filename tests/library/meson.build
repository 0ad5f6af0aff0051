test('library-agents',
  executable('test_agents', 'test_agents.c', '../store/scratch.c', dependencies: library),
  protocol: 'tap')

accounts_test = executable('test_accounts', 'test_accounts.c', '../store/scratch.c',
  dependencies: library)
test('library-accounts', accounts_test, protocol: 'tap')
test('postgres-accounts', find_program('../e2e/postgres.py'), args: accounts_test, protocol: 'tap',
  timeout: 120)
