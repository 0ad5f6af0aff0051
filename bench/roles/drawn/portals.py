"""Real web applications from PyPI, set up as those of servers.py are. None is in the benchmark."""

from pathlib import Path
from random import choice, randint

from bench.roles.drawn.servers import NAME, PASSWORD, Place, identifiers, invent_database
from bench.roles.web import HOST

PROGRAMS = Path(__file__).parents[3] / "build/portals/bin"  # bench/roles/fit installs them
THEMES = ("cerulean", "cosmo", "flatly", "journal", "simplex", "spacelab", "united", "yeti")


def roundup(place: Place) -> list[str]:
    admin = (PROGRAMS / "roundup-admin", "-i", "tracker")
    template = choice(("classic", "classic", "devel", "responsive"))
    (name,) = identifiers(1)  # its cookie is named after it
    options = f"tracker_web={place.url}/,mail_domain=example.org,mail_debug=mail.txt"
    place.run(
        *admin, "install", template, "sqlite", f"{options},mail_host={HOST},tracker_name={name}"
    )
    place.run(*admin, "initialise", PASSWORD)
    kind = "issue" if template == "classic" else "bug"
    titles = (" ".join(identifiers(randint(1, 4))) for _ in range(12))
    place.run(*admin, given="".join(f'create {kind} title="{t}"\n' for t in titles) + "commit\n")
    place.write(
        "serve.py",
        f"""\
        from roundup.cgi.wsgi_handler import RequestDispatcher
        from wsgiref.simple_server import make_server
        make_server('{HOST}', {place.port}, RequestDispatcher('tracker')).serve_forever()""",
    )
    return [str(PROGRAMS / "python"), "serve.py"]


def sqlite_web(place: Place) -> list[str]:
    invent_database(place.folder / "office.db")
    return [str(PROGRAMS / "sqlite_web"), "-x", "-H", HOST, "-p", str(place.port), "office.db"]


def _flask(place: Place, views: str) -> list[str]:
    """`views` is a script that is given `app`, `db`, and a `models` class for each table."""
    invent_database(place.folder / "office.db")
    place.write(
        "office.py",
        f"""\
        from flask import Flask
        from flask_appbuilder import SQLA, Model
        from sqlalchemy.ext.automap import automap_base
        app = Flask('office')
        app.secret_key = '{identifiers(1)[0]}'
        app.config.update(SQLALCHEMY_DATABASE_URI='sqlite:///{place.folder}/office.db',
            SESSION_COOKIE_NAME='office{place.port}')
        db = SQLA(app)
        app.app_context().push()
        tables = automap_base(Model)
        tables.prepare(db.engine, reflect=True, reflection_options={{'only':
            db.engine.table_names()}})
        models = list(tables.classes)""",
    )
    place.write("views.py", views)
    serve = f"from views import app; app.run('{HOST}', {place.port})"
    return [str(PROGRAMS / "python"), "-c", serve]


def flask_admin(place: Place) -> list[str]:
    return _flask(
        place,
        f"""\
        from flask_admin import Admin
        from flask_admin.contrib.sqla import ModelView
        from flask_babel import Babel
        from office import app, db, models
        Babel(app)
        app.config['FLASK_ADMIN_SWATCH'] = '{choice(("default", choice(THEMES)))}'
        admin = Admin(app, url='/', template_mode='bootstrap{randint(2, 4)}')
        for n, model in enumerate(models):
            view = type('View', (ModelView,), dict(can_view_details=True, can_export=n % 2,
                column_searchable_list=['id'] * (n % 3), column_filters=['id'] * (n % 2)))
            admin.add_view(view(model, db.session, endpoint=f'{{model.__name__}}_',
                category=models[n % 2].__name__.title() if n > 3 else None))""",
    )


def app_builder(place: Place) -> list[str]:
    return _flask(
        place,
        f"""\
        from flask_appbuilder import AppBuilder, ModelView
        from flask_appbuilder.models.sqla.interface import SQLAInterface
        from office import app, db, models
        app.config['APP_THEME'] = '{choice(("", f"{choice(THEMES)}.css"))}'
        builder = AppBuilder(app, db.session)
        builder.sm.add_user('{NAME}', 'A', 'B', '{NAME}@example.org',
            builder.sm.find_role('Admin'), '{PASSWORD}')
        for n, model in enumerate(models):
            view = type(model.__name__ + 'View', (ModelView,), dict(datamodel=SQLAInterface(model),
                list_columns=model.__table__.columns.keys()[1:]))
            builder.add_view(view, model.__name__.title(), icon='fa-' + ('table', 'book')[n % 2],
                category=models[n % 2].__name__.upper() * (n > 2))""",
    )
