"""A random style sheet, from a browser's defaults to a designer's flat controls."""

from colorsys import hls_to_rgb
from pathlib import Path
from random import choice, randint, random, uniform

from bench.roles.drawn import stock
from bench.roles.drawn.stock import chance

FAMILIES = (
    *stock.FONTS,
    *["Liberation Sans", "DejaVu Sans", "Liberation Serif"] * 2,
    "DejaVu Serif",
)
BOOTSTRAPS = [
    Path("/usr/share/javascript", name, "css/bootstrap.min.css").read_text(encoding="utf-8")
    for name in ("bootstrap", "bootstrap5")
]
MASKED = "[class*=oo-ui]"  # MediaWiki draws over these controls
BUTTONS = "button, input[type=submit]"
FIELDS = (
    "input:is([type=text], [type=search], [type=password], [type=number], [type=date]), textarea"
)


def _colour(hue: float, light: float, saturation: float) -> str:
    return "#" + bytes(int(255 * each) for each in hls_to_rgb(hue, light, saturation)).hex()


def _pad(most: int) -> str:
    return f"padding: {(vertical := randint(0, most))}px {vertical + randint(2, most + 2)}px"


def sheet() -> str:
    is_dark = chance(0.08)
    hue = uniform(0.53, 0.68) if chance(0.7) else random()

    def shade(light: float, saturation: float, own: float = hue) -> str:
        return _colour(own, 1.05 - light if is_dark else light, saturation)

    paper = shade(1 if chance(0.75) else uniform(0.93, 0.99), choice((0, 0.3)))
    ink = shade(choice((0.05, 0.05, 0.2, 0.27)), 0)
    pale, paler = shade(uniform(0.85, 0.95), choice((0, 0.4, 1))), shade(0.96, choice((0, 0.7)))
    strong = shade(uniform(0.3, 0.58), uniform(0.25, 0.8))
    link = shade(uniform(0.3, 0.5), uniform(0.3, 1), hue if chance(0.4) else uniform(0.55, 0.67))
    link = shade(uniform(0.3, 0.42), 1, uniform(0, 0.07)) if chance(0.06) else link
    link = link if is_dark or chance(0.75) else choice(("#00e", "#00f", "#008", "#06c"))
    tint = shade(uniform(0.25, 0.45), uniform(0.5, 1), choice((0, 0, 0.08, 0.33, 0.33)))
    line = f"1px solid {shade(uniform(0.5, 0.9), choice((0, 0, 0.3)))}"
    radius = f"border-radius: {choice((0, 0, 2, 4, 6))}px"
    band = (
        f"background: {pale}",
        f"background: {paler}; border-bottom: {line}",
        f"background: {strong}; &, & * {{ color: {paper} !important }}",
        f"border: {line}; {radius}",
        f"border-bottom: {line}",
        "",
        f"background: linear-gradient({paper}, {pale}); border: {line}; {radius}",
    )
    always = f"""
        body {{ margin: {choice((0, 4, 8, 8, 20))}px; color: {ink}; background: {paper};
            font: {choice((12, 13, 13, 14, 14, 15, 16, 16))}px/{choice(("normal", 1.25, 1.5))}
                "{choice(FAMILIES)}" }}
        a {{ color: {link}; text-decoration: {choice(("none", "none", "underline"))} }}
        .side {{ display: flex; gap: {randint(10, 40)}px; align-items: start }}
        .side > .grows {{ flex: 1 }} aside {{ {choice(band)}; {_pad(10)}; min-width: 120px }}
        .block {{ margin: {randint(2, 16)}px 0 }} .right {{ float: right }}
        nav:not(.bar, .under) {{ {choice(band)}; {_pad(8)}; margin: {randint(0, 8)}px 0 }}
        header {{ {choice(band)}; {_pad(12)}; overflow: auto }} header :is(h1, h2) {{ margin: 0 }}
        footer {{ {choice(band)}; font-size: {choice((75, 85, 100))}%; {_pad(4)} }}
        .spaced > *, .links a {{ margin-right: {randint(2, 20)}px }}
        .layout > * > * > * {{ {_pad(5)}; vertical-align: {choice(("top", "middle"))} }}
        .layout > * > * > :first-child {{ text-align: {choice(("left", "right", "right"))};
            font-weight: {choice((400, 400, 700))} }}
        .name {{ display: {choice(("block", "inline-block"))}; min-width: {randint(90, 190)}px }}
        .data {{ width: {choice(("auto", "100%"))} }} .data :is(td, th) {{ {_pad(7)} }}
        table {{ border-collapse: {choice(("collapse", "collapse", "separate"))} }}
        .data th {{ {choice(band)}; border-radius: 0; text-align: {choice(("left", "center"))} }}
        .faint {{ color: #888 }} .tinted {{ color: {tint} }}
        .inline {{ display: inline-block; vertical-align: top }}
        .card, pre {{ {choice(band[:2] + band[3:])}; {_pad(8)}; margin: {randint(2, 10)}px 0 }}
        .notice {{ color: {choice((tint, ink))}; {_pad(9)};
            background: {shade(0.93, 0.8, random())} }}
        h1, h2, h3, h4, p {{ margin: {uniform(0.3, 1):.1f}em 0 }}
        [role=tablist] {{ display: flex; gap: {randint(0, 5)}px; border-bottom: {line} }}
        [role=tab] {{ {_pad(8)}; margin-bottom: -1px; white-space: nowrap }}
        .columns {{ columns: {randint(140, 220)}px }} .columns > * {{ display: block }}
        img {{ vertical-align: middle }}
    """
    boxed_tabs = f"""[role=tab] {{ border: {line}; background: {pale}; {radius} }}
        [aria-selected=true] {{ {choice((band[2], f"background: {paper}; border-bottom: 0"))} }}"""
    striped_tabs = f"[aria-selected=true] {{ border-bottom: 3px solid {strong} }}"
    quiet = choice((ink, link, link, "#888"))
    filled = choice(band[:3])
    shadow = f"{randint(0, 2)}px {randint(1, 2)}px {randint(2, 8)}px #0004"
    marks = (
        "font-weight: bold",
        f"color: {ink}",
        f"background: {pale}; {radius}",
        f"background: {strong}; color: {paper} !important; {radius}",
        f"border-bottom: {randint(2, 3)}px solid {strong}",
        f"background: linear-gradient({ink}, #666); color: {paper} !important",
        f"border: {line}; border-bottom-color: {paper}; {radius}; margin-bottom: -1px",
    )
    items = ("", "", "", "", f"border-right: {line}", f"border: {line}; {radius}; margin: 0 2px")
    bars = "".join(
        f"""nav.{name} {{ {choice((*band, band[4]))}; display: flex; flex-wrap: wrap;
                justify-content: {choice(("start", "start", "start", "end", "center"))};
                font-weight: {choice((400, 400, 400, 700))};
                padding: {choice((0, 0, 3))}px {randint(0, 12)}px }}
            nav.{name} a {{ {_pad(10)}; padding-inline: {randint(5, 16)}px; {choice(items)};
                color: {choice((link, link, link, strong, ink, "#666"))};
                text-decoration: {choice(("none", "none", "none", "revert"))} }}
            nav.{name} a.open {{ {choice(marks)} }}"""
        for name in ("bar", "under")
    )
    sometimes = {
        f"{BUTTONS} {{ {_pad(9)}; {radius}; border: {choice((0, line))}; {filled} }}": 0.3,
        f"{FIELDS} {{ {_pad(6)}; {radius}; border: {line}; background: {paper} }}": 0.3,
        f"select {{ {_pad(5)}; {radius}; border: {line}; background: {paper} }}": 0.25,
        "input, select, button { font: inherit }": 0.35,
        f":root {{ color-scheme: {'dark' if is_dark else 'light'} }}": 1,
        f"h1, h2, h3 {{ font-weight: {choice((300, 400))}; font-size: {randint(110, 190)}% }}": 0.5,
        f"h1, h2 {{ color: {choice((strong, '#777'))} }}": 0.3,
        f"h2, h3 {{ {choice(band)}; {_pad(8)} }}": 0.3,
        f".data :is(td, th) {{ border{choice(('', '', '-bottom'))}: {line} }}": 0.75,
        f".data tr:nth-child(even) {{ background: {paler} }}": 0.4,
        f".data th {{ color: {link} }}": 0.25,
        ".data th { text-transform: uppercase; font-size: 85% }": 0.15,
        f".layout > * > * > * {{ border{choice(('', '-bottom'))}: {line} }}": 0.25,
        f".layout th {{ background: {pale} }}": 0.4,
        f".form > div {{ border-bottom: {line}; {_pad(8)} }}": 0.25,
        f"fieldset {{ display: inline-block; border: {line}; vertical-align: top }}": 0.3,
        f"nav a, aside a {{ text-decoration: none; color: {quiet} }}": 0.2,
        f".book > .grows {{ border: {line}; border-top: 0; {_pad(12)} }}": 0.8,
        ".data :is(td, th), .layout > * > * > * { white-space: nowrap }": 0.5,
        f".data :is(td, th) {{ font-size: {randint(85, 95)}% }}": 0.2,
        f"aside h3 {{ {choice(band[:3])}; {_pad(7)}; margin: 0; font-size: 90% }}": 0.3,
        f"aside {{ width: {randint(150, 300)}px; padding: 0; border-right: {line} }}": 0.3,
        f"aside li:nth-child({randint(1, 3)}) {{ background: {shade(0.92, 0.9, random())} }}": 0.15,
        f"header a {{ color: inherit; text-decoration: none; border-bottom: {line} }}": 0.15,
        f".trail {{ color: {choice((ink, '#888'))} }} .trail a {{ text-decoration: none }}": 0.4,
        f"input, select {{ margin: {randint(0, 3)}px }}": 0.2,
        f"fieldset {{ background: {paler}; border: {line}; {radius}; {_pad(14)} }}": 0.25,
        f"legend {{ font-weight: bold; color: {choice((ink, '#999'))} }}": 0.25,
        f"fieldset, aside, .card, nav, button {{ box-shadow: {shadow} }}": 0.12,
        f"{BUTTONS} {{ {band[-1]}; {_pad(6)} }}": 0.08,
        f"footer {{ color: #aaa; text-align: {choice(('right', 'center'))} }}": 0.3,
        "html { overflow-y: scroll }": 0.1,
        ".grows > .block { clear: both } .grows > :nth-child(2) { text-align: right }": 0.08,
        "a { font-weight: bold }": 0.05,
        "a { text-decoration: underline dotted }": 0.03,
        f"aside a {{ font-weight: bold }} aside li {{ border-bottom: {line}; {_pad(6)} }}": 0.2,
        "ul:not(.dots) { list-style: none; padding: 0 }": 0.7,
        "a:nth-child(3n) { color: #551a8b }": 0 if is_dark else 0.1,
        f"img, [type=image] {{ border: {line}; background: {paler}; padding: 1px }}": 0.2,
        f".data td {{ background: {shade(0.88, 0.7, random())} }}": 0.08,
        f".data td:first-child {{ font-weight: bold; background: {pale} }}": 0.12,
        ".layout > * > * > *, .data :is(td, th) { padding: 2px 4px }": 0.3,
        "nav, header, footer { text-transform: uppercase; font-size: 80% }": 0.1,
        "small { color: #888 }": 0.6,
    }
    chosen = [rule for rule, probability in sometimes.items() if chance(probability)]
    base = choice(BOOTSTRAPS) if chance(0.12) else ""
    return "\n".join([base, always, choice((boxed_tabs, boxed_tabs, striped_tabs)), *chosen, bars])


def changes() -> str:
    """To a real page's own sheet."""
    link = _colour(uniform(0.55, 0.68) if chance(0.8) else random(), uniform(0.3, 0.5), random())
    sometimes = {
        f'body, a, td, th, p, li, label {{ font-family: "{choice(FAMILIES)}" !important }}': 0.6,
        f"body, td, th {{ font-size: {randint(12, 16)}px !important }}": 0.3,
        f":is(input, select, button, textarea):not({MASKED}) {{ all: revert !important }}": 0.35,
        f"a {{ text-decoration: {choice(('none', 'none', 'underline'))} !important }}": 0.3,
        f"a, a * {{ color: {choice((link, link, '#00e'))} !important }}": 0.2,
        "*, ::before, ::after { transition: none !important; animation: none !important }": 1,
        "body * { scrollbar-width: none }": 1,  # dom.js knows only the page's own scroll bar
    }
    return "\n".join(rule for rule, probability in sometimes.items() if chance(probability))
