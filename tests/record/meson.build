foreach name : ['frames', 'keeping']
  test('record-' + name,
    executable('test_' + name, 'test_' + name + '.c', 'script.c', dependencies: record),
    protocol: 'tap', timeout: 180)
endforeach

test('record-history', executable('test_history', 'test_history.c', dependencies: record),
  protocol: 'tap')

test('record-veil', executable('test_veil', 'test_veil.c', dependencies: support), protocol: 'tap')
