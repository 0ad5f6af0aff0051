"""More web applications from PyPI: shops, desks and back offices. None is in the benchmark."""

import re
import time
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent
from typing import Any

from bench.roles.drawn import stock
from bench.roles.drawn.servers import NAME, PASSWORD, Place, identifiers, invent_database
from bench.roles.drawn.stack import Screen
from bench.roles.drawn.tours import Serve, Tour, toured
from bench.roles.web import HOST, evaluate

DJANGO = Path(__file__).parents[3] / "build/consoles/bin"
OTHERS = Path(__file__).parents[3] / "build/consoles-other/bin"
IS_SOUND = """performance.getEntriesByType('navigation')[0].responseStatus === 200
    && document.styleSheets.length > 0 && !document.querySelector('frameset')"""
ACTS = r"/(un)?(hold|subscribe)/|\?take|/mark/|action=|export|manage_(pack|shutdown)"
SETTLING = 0.4  # seconds: scripts fill menus and tables once the page has loaded


class Visit(Tour):
    """Passes over error pages, to which the links of a half-empty application often lead."""

    def __init__(self, site: str, *starts: str, avoid: str = ACTS) -> None:
        super().__init__(site, *starts)
        self.avoided = re.compile(f"{ACTS}|{avoid}")

    def _any_url(self) -> str:
        return next(url for url in iter(super()._any_url, "") if not self.avoided.search(url))

    def show(self, page: Any) -> None:
        super().show(page)
        while not evaluate(page, IS_SOUND):
            super().show(page)
        time.sleep(SETTLING)


def _django(place: Place, settings: str, site: str) -> list[str]:
    """`site` makes records and `urlpatterns`. Django's own admin is in the benchmark: not here."""
    common = f"""\
        SECRET_KEY, ALLOWED_HOSTS, SITE_ID, ROOT_URLCONF = 'invented', ['{HOST}'], 1, '__main__'
        STATIC_URL, MEDIA_URL, SESSION_COOKIE_NAME = '/static/', '/media/', 'site{place.port}'
        MEDIA_ROOT, EMAIL_BACKEND = 'media', 'django.core.mail.backends.dummy.EmailBackend'
        DATABASES = dict(default=dict(ENGINE='django.db.backends.sqlite3', NAME='site.db',
            OPTIONS=dict(init_command='PRAGMA synchronous=0')))
        INSTALLED_APPS = ['django.contrib.' + each for each in
            'auth contenttypes sessions messages staticfiles sites humanize'.split()]
        MIDDLEWARE = ['django.contrib.' + each for each in ('sessions.middleware.SessionMiddleware',
            'auth.middleware.AuthenticationMiddleware', 'auth.middleware.RemoteUserMiddleware',
            'messages.middleware.MessageMiddleware')]
        AUTHENTICATION_BACKENDS = ['django.contrib.auth.backends.RemoteUserBackend']
        HAYSTACK_CONNECTIONS = dict(default=dict(PATH='index',
            ENGINE='haystack.backends.whoosh_backend.WhooshEngine'))
        context = ['django.template.context_processors.request',
            'django.contrib.auth.context_processors.auth']
        TEMPLATES = [dict(BACKEND='django.template.backends.django.DjangoTemplates', APP_DIRS=True,
            OPTIONS=dict(context_processors=context))]
        """
    start = f"""\
        import django, os
        os.environ.update(DJANGO_SETTINGS_MODULE='settings', REMOTE_USER='{NAME}')
        django.setup()
        from django.contrib.auth.models import Group, User
        from django.core.management import call_command
        from django.urls import include, path
        from random import choice, randint, sample
        call_command('migrate')
        names, titles = {identifiers(14)}, {[stock.name() for _ in range(24)]}
        user = User.objects.create_superuser('{NAME}', '{NAME}@example.org')
        users = [User.objects.create_user(each, each + '@example.org', first_name=each.title(),
            last_name=choice(names).title()) for each in names if each != '{NAME}']
        for name in names[:5]: Group.objects.create(name=name.title())
        """
    place.write("settings.py", dedent(common) + dedent(settings))
    serve = f"call_command('runserver', '{HOST}:{place.port}', '--noreload', '--insecure')"
    place.write("serve.py", f"{dedent(start)}{dedent(site)}\n{serve}")
    return [str(DJANGO / "python"), "serve.py"]


def oscar(place: Place) -> list[str]:
    settings = """\
        import oscar
        from oscar.defaults import *
        INSTALLED_APPS += ['django.contrib.flatpages', 'sorl.thumbnail', *oscar.INSTALLED_APPS[8:]]
        MIDDLEWARE += ['oscar.apps.basket.middleware.BasketMiddleware']
        context += ['oscar.core.context_processors.metadata',
            'oscar.apps.search.context_processors.search_form']"""
    site = """\
        from oscar.apps.catalogue.categories import create_from_breadcrumbs
        from oscar.test import factories as make
        from django.views.static import serve
        urlpatterns = [path('', include(django.apps.apps.get_app_config('oscar').urls[0])),
            path('media/<path:path>', serve, dict(document_root='media'))]
        os.makedirs('media', exist_ok=True)
        shelves = [create_from_breadcrumbs(each.title()) for each in names[:5]]
        for title in titles:
            make.create_product(title=title, price=randint(2, 900), num_in_stock=randint(0, 50),
                partner_name=choice(names).title()).categories.add(choice(shelves))
        for buyer in users[:6] + [user] * 4: make.create_order(user=buyer)
        for name in names[:4]: make.create_offer(name=name.title())
        call_command('update_index', 'catalogue')  # the shop lists what its search finds"""
    return _django(place, settings, site)


def helpdesk(place: Place) -> list[str]:
    settings = """\
        INSTALLED_APPS += ['bootstrap4form', 'rest_framework', 'helpdesk']
        HELPDESK_TEAMS_MODE_ENABLED = False"""
    site = """\
        from helpdesk.models import FollowUp, KBCategory, Queue, Ticket
        urlpatterns = [path('', include('helpdesk.urls'))]
        queues = [Queue.objects.create(title=each.title(), slug=each, allow_public_submission=True)
            for each in names[:4]]
        for name in names[4:7]: KBCategory.objects.create(name=name, title=name.title(), slug=name)
        for title in titles:
            ticket = Ticket.objects.create(title=title, queue=choice(queues), status=randint(1, 4),
                priority=randint(1, 5), assigned_to=choice((user, None, choice(users))),
                submitter_email=choice(users).email, description=choice(titles))
            FollowUp.objects.create(ticket=ticket, title=choice(titles), user=user)"""
    return _django(place, settings, site)


def wagtail(place: Place) -> list[str]:
    settings = f"""\
        INSTALLED_APPS += ['taggit', 'wagtail', *('wagtail.' + each for each in
            'contrib.redirects sites users documents images search admin'.split())]
        WAGTAIL_SITE_NAME, WAGTAILADMIN_BASE_URL = 'Clinique', '{place.url}'
        WAGTAIL_ENABLE_UPDATE_CHECK, WAGTAIL_GRAVATAR_PROVIDER_URL = False, None"""
    site = """\
        from wagtail.contrib.redirects.models import Redirect
        from wagtail.models import Page
        urlpatterns = [path('desk/', include('wagtail.admin.urls')),
            path('', include('wagtail.urls'))]
        for name, title in zip(names, titles):
            page = Page.objects.get(pk=2).add_child(title=title, slug=name, live=randint(0, 1))
            page.save_revision(user=user, log_action=True)
            Redirect.add_redirect('/old/' + name, page)"""
    return _django(place, settings, site)


def machina(place: Place) -> list[str]:
    settings = """\
        from machina import MACHINA_MAIN_STATIC_DIR, MACHINA_MAIN_TEMPLATE_DIR
        INSTALLED_APPS += ['mptt', 'haystack', 'widget_tweaks', 'machina', *('machina.apps.forum'
            + each for each in ('', *'''_conversation _conversation.forum_attachments _feeds _member
            _conversation.forum_polls _moderation _search _tracking _permission'''.split()))]
        MIDDLEWARE += ['machina.apps.forum_permission.middleware.ForumPermissionMiddleware']
        context += ['machina.core.context_processors.metadata']
        TEMPLATES[0]['DIRS'] = [MACHINA_MAIN_TEMPLATE_DIR]
        STATICFILES_DIRS = [MACHINA_MAIN_STATIC_DIR]
        CACHES = dict.fromkeys(('default', 'machina_attachments'),
            dict(BACKEND='django.core.cache.backends.locmem.LocMemCache'))"""
    site = """\
        from machina.apps.forum.models import Forum
        urlpatterns = [path('', include('machina.urls'))]
        forums = [Forum.objects.create(name=each.title(), type=0) for each in names[:3]]
        for title in titles[:12]:
            topic = choice(forums).topics.create(subject=title, poster=user, type=0, status=0)
            for poster in sample(users, 2):
                topic.posts.create(subject=title, poster=poster, content=choice(titles))"""
    return _django(place, settings, site)


def zope(place: Place) -> list[str]:
    place.run(OTHERS / "mkwsgiinstance", "-d", ".", "-u", f"{NAME}:{PASSWORD}")
    place.write(
        "serve.py",
        f"""\
        import base64, transaction, waitress, Zope2
        from Zope2.Startup.run import make_wsgi_app
        site, root = make_wsgi_app({{}}, 'etc/zope.conf'), Zope2.app()
        for n, name in enumerate({[f"{each}_{len(each)}" for each in identifiers(9)]}):
            (root.manage_addFolder, root.manage_addFile, root.manage_addDTMLMethod)[n % 3](name)
        transaction.commit()
        # It asks for the password in a dialog of the browser.
        known = dict(HTTP_AUTHORIZATION='Basic ' + base64.b64encode(b'{NAME}:{PASSWORD}').decode())
        waitress.serve(lambda asked, reply: site(asked | known, reply),
            host='{HOST}', port={place.port})""",
    )
    return [str(OTHERS / "python"), "serve.py"]


def fava(place: Place) -> list[str]:
    place.run(OTHERS / "bean-example", "--date-begin=2023-01-01", "--date-end=2024-06-01", "-obook")
    return [str(OTHERS / "fava"), "--read-only", "-H", HOST, "-p", str(place.port), "book"]


def _starlette(place: Place, views: str) -> list[str]:
    """`views` is a script that is given `app`, `engine` and `tables`."""
    invent_database(place.folder / "office.db")
    start = """\
        import sqlalchemy.ext.automap, starlette.applications, uvicorn
        engine = sqlalchemy.create_engine('sqlite:///office.db')
        app, tables = starlette.applications.Starlette(), sqlalchemy.ext.automap.automap_base()
        tables.prepare(engine)
        """
    serve = f"uvicorn.run(app, host='{HOST}', port={place.port})"
    place.write("serve.py", f"{dedent(start)}{dedent(views)}\n{serve}")
    return [str(OTHERS / "python"), "serve.py"]


def sqladmin(place: Place) -> list[str]:
    views = """\
        from sqladmin import Admin, ModelView
        admin = Admin(app, engine)
        for n, each in enumerate(tables.classes):
            class View(ModelView, model=each):
                column_list, column_searchable_list = '__all__', ['id'] * (n % 2)
            admin.add_view(View)"""
    return _starlette(place, views)


def starlette_admin(place: Place) -> list[str]:
    views = """\
        from starlette_admin.contrib.sqla import Admin, ModelView
        admin = Admin(engine, secret_key='invented')
        for each in tables.classes: admin.add_view(ModelView(each))
        admin.mount_to(app)"""
    return _starlette(place, views)


def _tours(serve: Serve) -> list[tuple[Tour, float]]:
    """Wagtail's menus hold no links until they are opened, so its tour starts from many pages."""
    desk = "pages/2 users groups sites redirects account reports/site-history workflows/list"
    shop, ledger = serve(oscar), "/example-beancount-file/holdings/"
    return [
        (Visit(shop, "/dashboard/", avoid=r"^(?!.*/dashboard/)"), 19),
        (Visit(shop, "/catalogue/", "/accounts/orders/", avoid="/dashboard/"), 7),
        (Visit(serve(helpdesk), "/dashboard/", "/tickets/", "/api/"), 15),
        (Visit(serve(wagtail), *(f"/desk/{each}/" for each in desk.split())), 14),
        (Visit(serve(machina)), 4),
        (Visit(serve(zope), "/manage_main", "/Control_Panel/manage_main"), 12),
        # Its reports look like tables, but their markup, and so their answers, say lists.
        (Visit(serve(fava), ledger, avoid="/account/|journal|income_|balance"), 4),
        *((Visit(serve(each), "/admin/"), 3.5) for each in (sqladmin, starlette_admin) * 2),
    ]


def screens() -> Iterator[Screen]:
    return toured(_tours)
