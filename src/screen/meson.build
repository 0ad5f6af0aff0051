screen_needs = [base, store]
foreach name : ['xcb', 'xcb-damage', 'xcb-randr', 'xcb-record', 'xcb-screensaver', 'xcb-shm',
                'xcb-xfixes', 'xcb-xkb', 'xcb-xtest', 'xkbcommon', 'xkbcommon-x11', 'pangocairo',
                'gio-unix-2.0', 'zlib']
  screen_needs += dependency(name)
endforeach
foreach name : ['libvncclient', 'freerdp2', 'winpr2', 'gnutls']
  screen_needs += dependency(name, include_type: 'system')
endforeach

screen = declare_dependency(
  dependencies: screen_needs,
  link_with: static_library('screen',
    'card.c',
    'chord.c',
    'far/agent.c',
    'far/canvas.c',
    'far/ear.c',
    'far/far.c',
    'far/gestures.c',
    'far/hosting.c',
    'far/hub.c',
    'far/local.c',
    'far/painting.c',
    'far/rdp.c',
    'far/rdp_input.c',
    'far/remote.c',
    'far/scan_codes.c',
    'far/viewer.c',
    'far/viewer_trust.c',
    'far/vnc.c',
    'hands.c',
    'hybrid.c',
    'region.c',
    'screen.c',
    'spec.c',
    'wire/code.c',
    'wire/tile.c',
    'wire/wire.c',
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
