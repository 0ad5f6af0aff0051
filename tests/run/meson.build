test('run-batch', executable('test_batch', 'test_batch.c', dependencies: support), protocol: 'tap')

office = static_library('office', 'desktop.c', 'ledger.c', 'office.c', dependencies: support)
foreach name : ['run', 'steps', 'work']
  test('run-' + name,
    executable('test_' + name, 'test_' + name + '.c', link_with: office, dependencies: support),
    protocol: 'tap', timeout: 900)
endforeach
