agent_needs = [dependency('glib-2.0'), dependency('zlib'), dependency('xkbcommon')]
agent_under_test = static_library('agent', agent_core, 'azerty.c',
  include_directories: [src, agent_headers], dependencies: agent_needs)

foreach name : ['address', 'capture', 'gesture', 'hearing', 'talk']
  test('agent ' + name,
    executable('test_' + name, 'test_@0@.c'.format(name), link_with: agent_under_test,
      include_directories: [src, agent_headers], dependencies: agent_needs),
    protocol: 'tap')
endforeach
