"""A one-file Django site for discharges.py: `clinic.py PORT FONT`, run beside stays.json."""

import json
import secrets
import sys
from pathlib import Path

import django
from django.apps import AppConfig
from django.conf import settings
from django.contrib import admin
from django.core.management import call_command
from django.db import connection, models
from django.urls import path

PORT, FONT = sys.argv[1:]
# The admin ships its own font; this is its documented place for a site's styles.
BASE_SITE = f"""{{% extends "admin/base_site.html" %}}
{{% block extrastyle %}}<style>* {{ font-family: "{FONT}" !important }}</style>{{% endblock %}}"""
LOADERS = [
    ("django.template.loaders.locmem.Loader", {"admin/base_site.html": BASE_SITE}),
    "django.template.loaders.app_directories.Loader",
]
PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
CONTRIB = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]


class Clinic(AppConfig):
    name, label, verbose_name = __name__, "clinic", "Admissions"


def signed_in(respond):
    def middleware(request):
        request.user = clerk
        return respond(request)

    return middleware


settings.configure(
    SECRET_KEY=secrets.token_hex(),
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=[f"django.contrib.{name}" for name in CONTRIB] + [f"{__name__}.Clinic"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        f"{__name__}.signed_in",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "OPTIONS": {"loaders": LOADERS, "context_processors": PROCESSORS},
        }
    ],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "clinic.db"}},
    LANGUAGE_CODE="fr",
    USE_L10N=True,
    TIME_ZONE="UTC",
    STATIC_URL="/static/",
)
django.setup()

from django.contrib.auth.models import Group, User  # noqa: E402 (needs the settings)


class Stay(models.Model):
    MODES = ["Domicile", "Mutation", "Transfert", "Hospitalisation à domicile"]

    name = models.CharField("nom", max_length=40)
    given = models.CharField("prénom", max_length=40)
    born = models.DateField("naissance")
    unit = models.CharField("service", max_length=40)
    leaves = models.DateField("date de sortie")
    mode = models.CharField("mode de sortie", max_length=40, choices=[(m, m) for m in MODES])
    doctor = models.CharField("médecin traitant", max_length=60, blank=True)

    class Meta:
        app_label, verbose_name = "clinic", "séjour"

    def __str__(self):
        return f"{self.name} {self.given}"


@admin.register(Stay)
class StayAdmin(admin.ModelAdmin):
    list_display = ["name", "given", "birth", "unit", "leaves", "mode"]
    search_fields = ["name", "given"]
    ordering = ["id"]
    fields = [("name", "given"), ("born", "unit"), "leaves", "mode", "doctor"]
    readonly_fields = ["name", "given", "born", "unit"]
    radio_fields = {"mode": admin.HORIZONTAL}

    @admin.display(description="naissance", ordering="born")
    def birth(self, stay):
        return f"{stay.born:%d/%m/%Y}"


admin.site.site_header = admin.site.site_title = "Clinique des Tilleuls"
urlpatterns = [path("", admin.site.urls)]

call_command("migrate", verbosity=0)
with connection.schema_editor() as editor:
    editor.create_model(Stay)
Stay.objects.bulk_create(Stay(**stay) for stay in json.loads(Path("stays.json").read_bytes()))
clerk = User.objects.create_superuser("accueil")
admin.site.unregister([User, Group])
call_command("runserver", f"127.0.0.1:{PORT}", "--noreload", "--insecure")
