project('rpav', 'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'werror=true', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes',
  '-Wno-missing-field-initializers', '-DRV_VERSION="@0@"'.format(meson.project_version()),
  language: 'c')

src = include_directories('src')

subdir('agent')
agent_program = custom_target(input: [agent_objects, agent_resources], output: 'rpav-agent.exe',
  command: agent_link, install: true, install_dir: get_option('datadir') / 'rpav')

# In this order, each folder includes only from those before it.
subdir('src/base')
subdir('src/store')
subdir('src/sheet')
subdir('src/screen')
subdir('src/models')
subdir('src/models/local')
subdir('src/vision')
subdir('src/record')
subdir('src/locate')
subdir('src/workflow')
subdir('src/learn')
subdir('src/run')
subdir('src/library')
subdir('src/fleet')
subdir('src/server')
subdir('src/cli')

rpav = executable('rpav', cli_sources, dependencies: cli_dependencies, install: true)
subdir('packaging')

if get_option('tests')
  subdir('tests')
  subdir('bench')
endif
