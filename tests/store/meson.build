on_both = ['audit', 'commands', 'contents', 'deployment', 'keys', 'ledger', 'prototypes',
  'queue', 'signatures']
about_files = ['backup', 'damage', 'folder']
about_postgres = ['move', 'postgres']

store_environment = { 'RPAV_PROGRAM': meson.project_build_root() / 'rpav' }
in_cluster = find_program('../e2e/postgres.py')

foreach name : on_both + about_files + about_postgres
  program = executable('test_' + name, 'test_' + name + '.c', 'scratch.c', dependencies: store)
  if name not in about_postgres
    test('store-' + name, program, env: store_environment, protocol: 'tap', timeout: 120)
  endif
  if name not in about_files
    test('postgres-' + name, in_cluster, args: program, env: store_environment, protocol: 'tap',
      timeout: 120)
  endif
endforeach

executable('unseal', 'unseal.c', dependencies: store)
