foreach name : [
  'choices',
  'fast_tier',
  'fields',
  'highlight',
  'captions',
  'controls',
  'identifiers',
  'kept',
  'locate',
  'refusals',
  'region',
  'rivals',
  'table',
]
  test('locate-' + name, executable('test_' + name, 'test_' + name + '.c', dependencies: support),
    protocol: 'tap', timeout: 600)
endforeach
