test('run-batch', executable('test_batch', 'test_batch.c', dependencies: support), protocol: 'tap')

office = static_library('office', 'desktop.c', 'ledger.c', 'office.c', dependencies: support)
foreach name : ['asking', 'heals', 'keys', 'run', 'steps', 'ways', 'work']
  test('run-' + name,
    executable('test_' + name, 'test_' + name + '.c', link_with: office, dependencies: support),
    protocol: 'tap', timeout: 900)
endforeach

stand_ins = []
foreach name : ['rv_state_new', 'rv_changes_exist', 'rv_changes_touch', 'rv_changes_shade',
                'rv_changes_text', 'rv_place_has_stayed', 'rv_picture_find', 'rv_progress_judge',
                'rv_typed_find']
  stand_ins += '-Wl,--wrap=' + name
endforeach
test('run-schedules',
  executable('test_schedules', 'test_schedules.c', 'memory.c', link_with: office,
    link_args: stand_ins, dependencies: support),
  protocol: 'tap', timeout: 900)
