locate = declare_dependency(
  dependencies: vision,
  link_with: static_library('locate',
    'candidates.c',
    'line.c',
    'locate.c',
    'neighbours.c',
    'place.c',
    'survey.c',
    'target.c',
    'teach.c',
    'teach_line.c',
    'typed.c',
    dependencies: vision))
