"""Real web applications from Debian, of which none is in the benchmark.

Each is set up in an empty folder with some invented data, and gives the command that serves it.
"""

import shutil
import sqlite3
import subprocess
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from random import choice, choices, randint, sample
from textwrap import dedent

from bench.roles.drawn import stock
from bench.roles.web import HOST

NAME, PASSWORD = "admin", "Wards-and-stays-42"
# So that none asks its makers for news or updates.
PHP_SETTINGS = (
    "opcache.enable_cli=1",
    "display_errors=0",
    "log_errors=0",
    "allow_url_fopen=0",
    "disable_functions=curl_init,curl_exec,fsockopen,stream_socket_client,mail,dns_get_record",
)


@dataclass(frozen=True)
class Place:
    folder: Path
    port: int
    database: Path  # the socket of a MariaDB server that all share

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def run(self, *command: str | Path, given: str = "") -> None:
        subprocess.run(
            command, cwd=self.folder, input=given, text=True, stdout=subprocess.DEVNULL, check=True
        )

    def sql(self, statements: str) -> None:
        self.run("mariadb", "--no-defaults", "-u", "root", "-S", self.database, given=statements)

    def copy(self, source: str, to: str = "") -> None:
        """Debian links the libraries of an application into its folder."""
        shutil.copytree(source, self.folder / to, dirs_exist_ok=True, ignore=_broken_links)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(dedent(text))

    def php(self, *arguments: str) -> list[str]:
        settings = [*PHP_SETTINGS, f"session.save_path={self.folder}"]
        settings += [f"{of}.default_socket={self.database}" for of in ("mysqli", "pdo_mysql")]
        return ["php", *(f"-d{each}" for each in settings), *arguments]

    def php_server(self, root: str = ".") -> list[str]:
        return self.php("-S", f"{HOST}:{self.port}", "-t", root)


def _broken_links(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if not Path(folder, name).exists()]


def identifiers(count: int) -> list[str]:
    words = {word.lower() for word in stock.WORDS if word.isascii() and word.isalpha()}
    return sample(sorted(words), count)


def invent_database(path: Path) -> None:
    kinds: dict[str, Sequence[Callable[[], object]]] = {
        "VARCHAR(40)": stock.VALUES,
        "TEXT": [stock.caption],
        "BOOLEAN": [lambda: randint(0, 1)],
    }
    with closing(sqlite3.connect(path)) as database, database:
        for table in identifiers(randint(4, 9)):
            names = [f"{each}s" for each in identifiers(randint(2, 7))]  # "query" is taken
            types = choices(list(kinds), (8, 1, 1), k=len(names))
            makers = [choice(kinds[each]) for each in types]
            columns = ", ".join(f'"{name}" {of}' for name, of in zip(names, types, strict=True))
            database.execute(f'CREATE TABLE "{table}s" (id INTEGER PRIMARY KEY, {columns})')
            rows = [[make() for make in makers] for _ in range(choice((1, 3, 5, 8, 14, 40)))]
            database.executemany(f'INSERT INTO "{table}s" VALUES (NULL{", ?" * len(names)})', rows)


def mariadb(place: Place) -> list[str]:
    options = ["--no-defaults", f"--datadir={place.folder}", "--innodb-flush-log-at-trx-commit=0"]
    place.run("mariadb-install-db", *options, "--auth-root-authentication-method=normal")
    return ["mariadbd", *options, "--user=root", "--skip-networking", f"--socket={place.database}"]


def phpliteadmin(place: Place) -> list[str]:
    for name in identifiers(3):
        invent_database(place.folder / f"{name}.db")
    place.copy("/usr/share/phpliteadmin/themes", "skins")
    place.copy("/usr/share/phpliteadmin/languages", "languages")
    shutil.copy("/usr/share/phpliteadmin/phpliteadmin.php", place.folder / "index.php")
    place.write(
        "phpliteadmin.config.php",
        """<?php $password = ''; $directory = '.'; $language = rand(0, 1) ? 'en' : 'fr';
        $themes = glob('skins/{*,*/*}/phpliteadmin.css', GLOB_BRACE);
        $theme = $themes[array_rand($themes)];""",
    )
    return place.php_server()


def mercurial(place: Place) -> list[str]:
    place.run("hg", "init")
    names = identifiers(12)
    for _ in range(20):
        for name in sample(names, 2):
            place.write(name, "\n".join(stock.caption() for _ in range(6)))
        place.run("hg", "commit", "-qA", "-u", stock.word(), "-m", stock.caption())
    return ["hg", "serve", "-a", HOST, "-p", str(place.port)]


def phpmyadmin(place: Place) -> list[str]:
    place.copy("/usr/share/phpmyadmin")
    paths = place.folder / "libraries/vendor_config.php"
    paths.write_text(paths.read_text().replace("/etc/phpmyadmin", str(place.folder)))
    place.write(
        "config.inc.php",
        """<?php $themes = ['original', 'original', 'pmahomme', 'metro'];
        $cfg = ['VersionCheck' => false, 'ThemeManager' => false, 'TempDir' => __DIR__,
            'ThemeDefault' => $themes[array_rand($themes)], 'SendErrorReports' => 'never',
            'ActionLinksMode' => ['text', 'text', 'both', 'icons'][rand(0, 3)],
            'TabsMode' => ['text', 'both'][rand(0, 1)], 'MaxRows' => 12];
        $cfg['Servers'][1] = ['auth_type' => 'config', 'AllowNoPassword' => true,
            'hide_db' => '_schema$|^sys$'];""",
    )
    return place.php_server()


def wordpress(place: Place) -> list[str]:
    place.copy("/usr/share/wordpress")
    place.sql("CREATE DATABASE blog")
    place.write(
        "wp-config.php",
        f"""<?php $table_prefix = '';
        const DB_NAME = 'blog', DB_USER = 'root', DB_PASSWORD = '', DB_HOST = 'localhost',
            WP_HTTP_BLOCK_EXTERNAL = true, DISABLE_WP_CRON = true, WP_SITEURL = '{place.url}';
        function wp_new_blog_notification() {{}}
        require ABSPATH . 'wp-settings.php';""",
    )
    place.write("titles", "\n".join(stock.name() for _ in range(9)))
    install = f"""const WP_INSTALLING = true; require 'wp-load.php';
        require 'wp-admin/includes/upgrade.php';
        wp_install('Clinique', '{NAME}', '{NAME}@example.org', false, '', '{PASSWORD}');
        foreach (file('titles') as $title) {{
            wp_insert_post(['post_title' => $title, 'post_author' => 1]);
            wp_insert_term($title, 'category');
        }}"""
    place.run(*place.php("-r", install))
    return place.php_server()


def mediawiki(place: Place) -> list[str]:
    place.run(
        *place.php("/usr/share/mediawiki/maintenance/install.php", "--dbtype=sqlite"),
        *(f"--dbpath={place.folder}", f"--confpath={place.folder}", f"--server={place.url}"),
        *("--scriptpath=", f"--pass={PASSWORD}", "Clinique", NAME),
    )
    with (place.folder / "LocalSettings.php").open("a") as settings:
        settings.write("$wgDefaultSkin = ['monobook', 'vector', 'timeless'][rand(0, 2)];")
    found = f"MW_CONFIG_FILE={place.folder}/LocalSettings.php"
    return ["env", found, *place.php_server("/usr/share/mediawiki")]


def dokuwiki(place: Place) -> list[str]:
    place.copy("/usr/share/dokuwiki")
    place.copy("/var/lib/dokuwiki/data", "data")
    place.copy("/etc/dokuwiki", "conf")
    (place.folder / "inc/preload.php").unlink()
    place.write("conf/local.php", "<?php $conf['savedir'] = './data'; $conf['updatecheck'] = 0;")
    return place.php_server()


def hoteldruid(place: Place) -> list[str]:
    place.copy("/usr/share/hoteldruid")
    (place.folder / "data").mkdir()
    place.write("costanti.php", "<?php const C_DATI_PATH = './data', C_GIORNI_NUOVO_ANNO = 9;")
    for request in (
        "creadb.php creabase=1 tipo_db=sqlite database_phprdb=hotel numappartamenti=8 lingua=en",
        f"creaanno.php creaanno=1 anno={date.today().year} tipo_periodi=g mese_ini=1 mese_fine=12",
    ):
        place.run("php-cgi", "-f", *request.split())
    return place.php_server()


def cacti(place: Place) -> list[str]:
    place.copy("/usr/share/cacti/site")
    version = (place.folder / "include/cacti_version").read_text().strip()
    place.sql(
        "CREATE DATABASE graphs; USE graphs; SOURCE /usr/share/cacti/conf_templates/cacti.sql;\n"
        f"UPDATE version SET cacti = '{version}';"
        f"UPDATE user_auth SET password = MD5('{PASSWORD}'), must_change_password = '';"
        "REPLACE INTO settings VALUES ('selected_theme', 'classic')"
    )
    place.write("log/cacti.log", "")
    place.write(
        "include/config.php",
        "<?php $database_default = 'graphs'; $database_username = 'root'; $url_path = '/';"
        " $database_password = '';",
    )
    return place.php_server()


def redmine(place: Place) -> list[str]:
    place.write(
        "start.rb",
        f"""ENV['DATABASE_URL'] = 'sqlite3:{place.folder}/redmine.db'
        require 'webrick'
        require '/usr/share/redmine/config/environment'
        ActiveRecord::MigrationContext.new(Rails.root.join('db/migrate'),
            ActiveRecord::SchemaMigration).migrate
        ActiveRecord::Base.descendants.each(&:reset_column_information)
        Redmine::DefaultData::Loader.load('en')
        Setting.ui_theme = '{choice(("", "classic", "alternate"))}'
        user = User.first
        user.update!(password: '{PASSWORD}', must_change_passwd: false)
        project = Project.create!(name: 'Clinique', identifier: 'clinique', trackers: Tracker.all)
        File.foreach('{place.folder}/titles', chomp: true) do |title|
          Issue.create(project: project, tracker: Tracker.all.sample, author: user, subject: title)
        end
        require 'rack/handler/webrick'
        Rack::Handler::WEBrick.run(Rails.application, Host: '{HOST}', Port: {place.port})""",
    )
    place.write("titles", "\n".join(stock.name() for _ in range(12)))
    return [
        "env",
        "RAILS_SERVE_STATIC_FILES=1",
        "ruby",
        "-C/usr/share/redmine",
        f"{place.folder}/start.rb",
    ]
