foreach name : ['audit', 'backup', 'contents', 'deployment', 'folder', 'damage', 'keys', 'ledger',
    'prototypes', 'signatures']
  test('store-' + name,
    executable('test_' + name, 'test_' + name + '.c', 'scratch.c', dependencies: store),
    protocol: 'tap', timeout: 120)
endforeach

test('store-commands',
  executable('test_commands', 'test_commands.c', 'scratch.c', dependencies: store),
  env: { 'RPAV_PROGRAM': meson.project_build_root() / 'rpav' }, protocol: 'tap', timeout: 120)

executable('unseal', 'unseal.c', dependencies: store)
