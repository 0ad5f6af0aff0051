foreach name : ['agent', 'chord', 'region', 'spec', 'wire']
  test('screen-' + name, executable('test_' + name, 'test_' + name + '.c', dependencies: screen),
    protocol: 'tap', timeout: 180)
endforeach
test('screen-scan-codes', executable('test_scan_codes', 'test_scan_codes.c', dependencies: screen),
  protocol: 'tap')

# Only these tests use Xlib, and the program must build without it.
desk_needs = [screen, dependency('x11', required: false, disabler: true)]
desk = static_library('desk', 'desk.c', 'far_desk.c', 'witness.c', dependencies: desk_needs)
foreach name : ['capture', 'claim', 'far', 'listening', 'pointer', 'trust', 'typing']
  test('screen-' + name,
    executable('test_' + name, 'test_' + name + '.c', link_with: desk, dependencies: desk_needs),
    protocol: 'tap', timeout: 180)
endforeach
