# core/ is portable, so that the unit tests run it here. win/ is all that calls Windows.
agent_core = files(
  'core/address.c',
  'core/capture.c',
  'core/film.c',
  'core/gesture.c',
  'core/health.c',
  'core/hearing.c',
  'core/keys.c',
  'core/ledger.c',
  'core/outbox.c',
  'core/picture.c',
  'core/talk.c',
  '../src/screen/wire/code.c',
  '../src/screen/wire/tile.c',
  '../src/screen/wire/wire.c')
agent_windows = files(
  'win/camera.c',
  'win/desktop.c',
  'win/dialogs.c',
  'win/ears.c',
  'win/eyes.c',
  'win/hands.c',
  'win/icon.c',
  'win/keyboard.c',
  'win/link.c',
  'win/main.c',
  'win/menu.c',
  'win/overlay.c',
  'win/pairing.c',
  'win/self_test.c',
  'win/shared.c',
  'win/socket.c',
  'win/text.c',
  'win/tray.c',
  'win/words.c')
agent_headers = include_directories('.')

# One Meson build has one target system, so these rules call the cross compiler themselves.
mingw = find_program('x86_64-w64-mingw32-gcc')
agent_flags = ['-std=c11', '-O2', '-Wall', '-Wextra', '-Werror', '-Wshadow', '-Wstrict-prototypes',
  '-Wmissing-prototypes', '-Wno-missing-field-initializers', '-fstack-protector-strong',
  '-DRV_VERSION="@0@"'.format(meson.project_version()),
  '-I' + meson.current_source_dir(), '-I' + meson.project_source_root() / 'src',
  '-include', meson.current_source_dir() / 'win/target.h']
agent_objects = generator(mingw, output: '@BASENAME@.o', depfile: '@BASENAME@.d',
  arguments: agent_flags + ['-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'],
).process(agent_core, agent_windows)

agent_resources = custom_target(input: 'win/agent.rc', output: 'resources.o',
  depend_files: ['win/agent.manifest', 'win/resources.h'],
  command: [find_program('x86_64-w64-mingw32-windres'), '-I', meson.current_source_dir(),
    '-DRV_VERSION_NUMBERS=' + meson.project_version().replace('.', ','), '@INPUT@', '@OUTPUT@'])

agent_link = [mingw, '-mwindows', '-static', '-s', '-Wl,--no-insert-timestamp', '-o', '@OUTPUT@',
  '@INPUT@', '-lz', '-lssp', '-lbcrypt', '-lcrypt32', '-ld3d11', '-ldxgi', '-ldxguid', '-lshcore',
  '-lwinhttp', '-lwtsapi32']
