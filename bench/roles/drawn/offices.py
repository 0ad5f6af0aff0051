"""Business applications from Debian, set up as in servers.py. None is in the benchmark."""

import gzip
import re
import shutil
import time
from collections.abc import Iterator
from configparser import ConfigParser
from pathlib import Path
from random import randint
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from bench.roles.drawn.chromium import open_url
from bench.roles.drawn.servers import NAME, PASSWORD, Place, identifiers
from bench.roles.drawn.stack import Screen
from bench.roles.drawn.stock import chance
from bench.roles.drawn.tours import IS_A_PAGE, LINKS, NO_PAGE, Serve, Tour, toured
from bench.roles.web import HOST, evaluate

# What asks another server, logs out, acts, or holds no records.
AVOIDED = re.compile(
    r"log(in|o.?t)|about|queue\.|report\.status|dashboard\.|sid=|able\b|kickstart|health|daemon"
    r"|deploy|devices|ipdiscover|snmp|\.tsv|/Helpers/|NoAuth|Shredder|=Take|=Steal|Global/",
    re.IGNORECASE,
)
TELLING = ("action", "function", "form", "reportcode")
REPORT = """{ const go = document.querySelector('[name=action][value=Continue]');
    go && `${origin}/${go.form.getAttribute('action')}?`
        + new URLSearchParams(new FormData(go.form, go)) }"""
IS_SOUND = """performance.getEntriesByType('navigation')[0].responseStatus === 200
    && /^(?![^]*(Oops, an|Stack trace|Access denied))[^]{60}/.test(document.body.innerText)
    && !document.querySelector('h2.error, .error-message')"""
# Zabbix's check box would show beside a restyled one. Lists get one head and one body.
TIDY = """var all = (selector) => document.querySelectorAll(selector);
    all('.checkbox-radio').forEach((box) => box.className = '');
    all('a[onclick]:not([href])').forEach((link) => link.href = '#');
    all('.alert-danger, #logo, #topactions, .navbar-brand').forEach((it) => it.remove());
    all('.ui-tabs-anchor')[%d]?.click(), all('.wrapper')[0]?.scrollTo(0, 0);
    for (const list of all('table.collection-as-table, table:has(> * > .listrow1)')) {
        const rows = [...list.rows], at = rows.findIndex((r) => r.matches(':has(> th + th)'));
        if (at >= 0) list.replaceChildren(), list.createTHead().append(rows[at]),
            list.createTBody().append(...rows.slice(at + 1)) }"""
POST = "fetch('%s', {method: 'POST', body: new URLSearchParams('%s')}).then(() => 0)"
LEDGER, ICINGA = Path("/usr/share/sql-ledger"), "/usr/share/icingaweb2"


class Office(Tour):
    """`doors` are what to post, and where, to log in. Scripts fill a page in `delay` seconds."""

    def __init__(self, site: str, *starts: str, doors: tuple[str, ...] = (), delay: float = 0):
        super().__init__(site, *starts)
        self.doors, self.delay = doors, delay

    def show(self, page: Any) -> None:
        for door in self.doors:
            self._opens(page, self._any_url())
            evaluate(page, POST % tuple(door.split("?")))
        self.doors = ()
        if not any(self._opens(page, self._any_url()) for _ in range(30)):
            print(f"No sound page near {self._any_url()}", flush=True)
        if chance(0.6) and (report := evaluate(page, REPORT)) and not self._opens(page, report):
            self.show(page)  # a report, to which no link leads, has failed
        evaluate(page, TIDY % randint(0, 4))
        for url in (evaluate(page, LINKS) or "").split():
            if not NO_PAGE.search(url) and not AVOIDED.search(url):
                self.urls.setdefault(_kind_of(url), set()).add(url)

    def _opens(self, page: Any, url: str) -> bool:
        open_url(page, url)
        time.sleep(self.delay)
        return bool(evaluate(page, f"{IS_A_PAGE} && {IS_SOUND}"))


def _kind_of(url: str) -> str:
    parts = urlsplit(url)
    telling = [value for key, value in parse_qsl(parts.query) if key in TELLING]
    return str((re.sub(r"\d", "", parts.path).split("/")[:5], telling))


def _replace(path: Path, old: str, new: object) -> None:
    path.write_text(path.read_text().replace(old, str(new)))


def _rows(table: str) -> str:
    """`table` ends with a line of values, in which {n} is a number and {a}, {b} are words."""
    words = zip(identifiers(14), identifiers(14), strict=True)
    lines = (table.format(n=n, a=a.title(), b=b) for n, (a, b) in enumerate(words, 1))
    return "".join(f"INSERT INTO {line};\n" for line in lines)


def zabbix(place: Place) -> list[str]:
    place.copy("/usr/share/zabbix")
    _replace(place.folder / "include/classes/core/CConfigFile.php", "/etc/zabbix", place.folder)
    dumps = [f"/usr/share/zabbix-server-mysql/{of}.sql.gz" for of in ("schema", "images", "data")]
    place.sql(
        "CREATE DATABASE watch COLLATE utf8mb4_bin; USE watch;"
        + "".join(gzip.decompress(Path(dump).read_bytes()).decode() for dump in dumps)
        + "UPDATE hosts SET status = 0 WHERE status = 3 AND hostid % 9 = 0;"  # templates to hosts
        "UPDATE users SET rows_per_page = 20, refresh = 0, url = 'hostgroups.php'"
    )
    place.write(
        "zabbix.conf.php",
        """<?php $DB = ['TYPE' => 'MYSQL', 'SERVER' => 'localhost', 'DATABASE' => 'watch',
            'USER' => 'root', 'PASSWORD' => '', 'DOUBLE_IEEE754' => true];""",
    )
    return place.php_server()


def request_tracker(place: Place) -> list[str]:
    place.write(
        "RT_SiteConfig.pm",
        f"""Set($rtname, 'clinique'); Set($DatabaseType, 'SQLite'); Set($WebPath, '');
        Set($DatabaseName, '{place.folder}/rt.db'); Set($MailCommand, sub {{ 1 }});
        Set($WebDomain, '{HOST}'); Set($WebPort, {place.port}); Set($RestrictReferrer, 0);
        Set($LogToSyslog, undef); Set($LogToSTDERR, 'error'); Set($ShowRTPortal, 0);
        Set($InlineEdit, 0); Set(%GnuPG, Enable => 0); $RT::MasonDataDir = '{place.folder}'; 1;""",
    )
    tickets = f"""use RT -init; RT::Ticket->new(RT->SystemUser)->Create(Queue => 1, Subject => $_,
        Owner => length() % 2 ? 'root' : 'Nobody', Requestor => lc(s/\\W//gr) . '@example.org',
        Priority => int rand 99) for @ARGV; my $root = RT::User->new(RT->SystemUser);
        $root->Load('root'); $root->SetPassword('{PASSWORD}')"""
    found = ["env", f"RT_SITE_CONFIG={place.folder}/RT_SiteConfig.pm", "RT_SITE_CONFIG_DIR=none"]
    place.run(*found, "rt-setup-database", "--action=init")
    titles = (" ".join(identifiers(randint(1, 4))).capitalize() for _ in range(16))
    place.run(*found, "perl", "-I/usr/share/request-tracker5/lib", "-e", tickets, *titles)
    server = "/usr/share/request-tracker5/libexec/rt-server"
    return [*found, server, f"--listen={HOST}:{place.port}", "--max-workers=2"]


def ocs_inventory(place: Place) -> list[str]:
    place.copy("/usr/share/ocsinventory-reports")
    (place.folder / "install.php").unlink()
    (place.folder / "javascript").symlink_to("/usr/share/javascript")
    _replace(place.folder / "var.php", "/vendor/autoload", "/dbconfig.inc")  # Debian has none
    _replace(place.folder / "var.php", '"/var/', f'"{place.folder}/')
    quiet = "<head><script>alert = () => {}</script>"  # a warning would stop the browser
    _replace(place.folder / "require/function_commun.php", "<head>", quiet)
    place.sql("CREATE DATABASE park")
    scripts = "cat files/ocsbase_new.sql files/update/70[4-6]?.sql"  # some lines fail as repeats
    place.run("sh", "-c", f"{scripts} | mariadb -fu root -S {place.database} park 2>&-; true")
    place.sql(
        "USE park; UPDATE config SET ivalue = 0 WHERE name IN ('WARN_UPDATE', 'ACTIVE_NEWS');"
        + "UPDATE config SET tvalue = '7069' WHERE name = 'GUI_VERSION';"
        + _rows(
            "hardware (id, deviceid, name, userid, osname, memory, processors, lastdate, lastcome)"
            " VALUES ({n}, '{a}-{n}', '{a}', '{b}', 'Debian', {n} * 512, {n}00, NOW(), NOW())"
        )
        + _rows("accountinfo (hardware_id, tag) VALUES ({n}, '{a}')")
    )
    place.write(
        "dbconfig.inc.php",
        """<?php const DB_NAME = 'park', SERVER_READ = 'localhost', SERVER_WRITE = 'localhost',
            SERVER_PORT = 3306, COMPTE_BASE = 'root', PSWD_BASE = '', ENABLE_SSL = '',
            SSL_MODE = '', SSL_KEY = '', SSL_CERT = '', CA_CERT = '';""",
    )
    return place.php_server()


def icinga(place: Place) -> list[str]:
    place.sql(f"CREATE DATABASE d; USE d; SOURCE {ICINGA}/modules/director/schema/mysql.sql;\n")
    values = "('{a}', IF({n} % 3, 'object', 'template'), UNHEX(MD5({n})))"
    for of in ("host", "user", "hostgroup", "usergroup", "command"):
        place.sql(_rows(f"d.icinga_{of} (object_name, object_type, uuid) VALUES {values}"))
    place.run("mkdir", "-p", "enabledModules", "modules/director")
    for module in ("director", "incubator", "reactbundle"):
        (place.folder / "enabledModules" / module).symlink_to(f"{ICINGA}/modules/{module}")
    place.write("modules/director/config.ini", "[db]\nresource=db")
    place.write("resources.ini", "[db]\ntype=db\ndb=mysql\nhost=localhost\ndbname=d\nusername=root")
    place.write("authentication.ini", "[server]\nbackend=external")
    place.write("roles.ini", f"[all]\nusers={NAME}\npermissions=*")
    place.write("config.ini", "[logging]\nlog=none")
    found = ["env", f"ICINGAWEB_CONFIGDIR={place.folder}", f"REMOTE_USER={NAME}"]
    return [*found, *place.php_server(f"{ICINGA}/public"), f"{ICINGA}/public/index.php"]


def account_manager(place: Place) -> list[str]:
    place.copy("/usr/share/ldap-account-manager")
    return [*place.php_server(), "-dsession.name=lam"]  # its cookie would replace OCS's


def postgresql(place: Place) -> list[str]:
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    place.folder.parent.chmod(0o711)  # it does not run as root
    shutil.chown(place.folder, "postgres")
    owner = ["setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups"]
    place.run(*owner, programs / "initdb", "-NA", "trust", "-E", "UTF8", ".")
    return [*owner, f"{programs}/postgres", "-FD.", "-k", "", "-h", HOST, "-p", str(place.port)]


def sql_ledger(place: Place, port: int | None) -> list[str]:
    place.copy(str(LEDGER))
    for script in place.folder.glob("*.pl"):
        _replace(script, str(LEDGER), place.folder)
    scripts = ("Pg-tables", "Pg-functions", "US_General-chart", "Pg-upgrade-3.2.0-3.2.1")
    given = "".join(f"\\i sql/{script}.sql\n" for script in scripts)
    for n, of, book in ((1, "customer", "ar"), (2, "vendor", "ap")):
        given += _rows(f"{of} (id, name, {of}number) VALUES ({n}{{n}}, '{{a}}', 'C-{{n}}')")
        given += _rows(f"address (trans_id, city) VALUES ({n}{{n}}, '{{a}}')")
        sale = f"'F-{{n}}', {n}{{n}}, {{n}} * 37.3, {{n}} * 31, 0, 'USD'"
        given += _rows(f"{book}(invnumber, {of}_id, amount, netamount, paid, curr) VALUES ({sale})")
    place.run("psql", "-qh", HOST, "-p", str(port), "-U", "postgres", given=given)
    place.write("sql-ledger.conf", "$charset = 'UTF8'; 1;")
    place.write(
        f"users/{NAME}.conf",
        f"""@sheets = map {{ s/css.//r }} glob 'css/sql-ledger*';
        %myconfig = (dbconnect => 'dbi:Pg:host={HOST};port={port}', dbuser => 'postgres',
            dbdriver => 'Pg', dateformat => 'yyyy-mm-dd', numberformat => '1,000.00',
            charset => 'UTF8', vclimit => 99, stylesheet => $sheets[rand @sheets]);""",
    )
    server = f'server.bind = "{HOST}"\nserver.port = {place.port}\nserver.document-root = var.CWD'
    place.write("cgi.conf", f'{server}\nserver.modules = ("mod_cgi")\ncgi.assign = (".pl" => "")')
    return ["lighttpd", "-Df", "cgi.conf"]


def _ledger_pages() -> Iterator[str]:
    """Its menu is in a frame of its own."""
    menu = ConfigParser(strict=False, allow_no_value=True, interpolation=None)
    menu.read(LEDGER / "menu.ini")
    for item in menu.values():
        if re.match(r"add|search|report|list|payment|defaults|chart", item.get("action", "")):
            yield f"/{item['module']}?{urlencode(dict(item))}&path=bin/mozilla&login={NAME}"


def _tours(serve: Serve) -> list[tuple[Tour, float]]:
    port = urlsplit(serve(postgresql)).port
    director = (f"/director/{of}" for of in ("hosts", "users", "commands", "host/add", "user/add"))
    pages = ("confmain", "conftypes", "confmodules", "moduleSettings", "mainmanage", "profmanage")
    settings = [f"/templates/config/{each}.php" for each in pages]
    keys = (f"{settings[0]}?passwd=lam&filename=lam", "/templates/config/mainlogin.php?passwd=lam")
    lists = ("/templates.php", "/zabbix.php?action=host.list", "/hostgroups.php?form=create")
    watch = ("/index.php?name=Admin&password=zabbix&enter=1",)
    park = ("/index.php?LOGIN=admin&PASSWD=admin&Valid_CNX=1",)
    tickets = (f"/NoAuth/Login.html?user=root&pass={PASSWORD}",)
    return [
        (Office(serve(zabbix), *lists, doors=watch, delay=0.2), 12),
        (Office(serve(request_tracker), "/", doors=tickets), 10),
        (Office(serve(lambda place: sql_ledger(place, port)), *_ledger_pages()), 10),
        (Office(serve(ocs_inventory), "/index.php", doors=park, delay=0.5), 5),
        (Office(serve(icinga), "/config/general", *director, delay=0.4), 4),
        (Office(serve(account_manager), *settings, doors=keys), 2),
    ]


def screens() -> Iterator[Screen]:
    return toured(_tours)
