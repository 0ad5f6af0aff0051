screen_needs = [base]
foreach name : ['xcb', 'xcb-damage', 'xcb-randr', 'xcb-record', 'xcb-screensaver', 'xcb-shm',
                'xcb-xfixes', 'xcb-xkb', 'xcb-xtest', 'xkbcommon', 'xkbcommon-x11', 'pangocairo']
  screen_needs += dependency(name)
endforeach

screen = declare_dependency(
  dependencies: screen_needs,
  link_with: static_library('screen',
    'card.c',
    'chord.c',
    'screen.c',
    'x11/capture.c',
    'x11/connection.c',
    'x11/decoder.c',
    'x11/key_layout.c',
    'x11/keyboard.c',
    'x11/lease.c',
    'x11/listener.c',
    'x11/monitors.c',
    'x11/overlay.c',
    'x11/peers.c',
    'x11/pointer.c',
    'x11/spare_keys.c',
    'x11/turn.c',
    'x11/x11.c',
    dependencies: screen_needs))
