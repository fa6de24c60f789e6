import uuid

import django.contrib.auth.models
import django.contrib.auth.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "ending",
                    models.CharField(
                        help_text="Of the secret, to tell tokens of one name apart.", max_length=4
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="ClubGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True, max_length=60, unique=True)),
                ("name", models.CharField(max_length=200)),
                ("key", models.TextField(unique=True)),
                ("definition", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="GameSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("played_on", models.DateField(blank=True, null=True)),
                (
                    "order",
                    models.PositiveIntegerField(help_text="The order of play among the games of that date."),
                ),
                (
                    "table_number",
                    models.PositiveSmallIntegerField(blank=True, help_text="In the hall.", null=True),
                ),
                ("minutes", models.PositiveIntegerField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "started_by",
                    models.CharField(blank=True, help_text="As in `Change.by_name`.", max_length=150),
                ),
                ("clocked_at", models.DateTimeField(blank=True, null=True)),
                ("notes", models.TextField(blank=True)),
                ("game_slug", models.CharField(max_length=60)),
                ("definition", models.JSONField(blank=True, help_text="Of a club's own game.", null=True)),
                ("rules", models.JSONField(help_text="Every house rule, defaults included.")),
                ("just_scores", models.BooleanField(default=False)),
                (
                    "given_sides",
                    models.JSONField(
                        blank=True, help_text="If the game's rules do not allow them.", null=True
                    ),
                ),
                (
                    "pending",
                    models.JSONField(
                        blank=True, help_text="The next deal's bids, until it is played.", null=True
                    ),
                ),
                (
                    "away",
                    models.JSONField(
                        blank=True, default=list, help_text="Seats whose players have left a plain sheet."
                    ),
                ),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("running", "Playing"),
                            ("finished", "Finished"),
                            ("abandoned", "Abandoned"),
                            ("unranked", "Unranked"),
                        ],
                        max_length=10,
                    ),
                ),
                ("plays_on", models.BooleanField(default=False)),
                ("given_totals", models.JSONField(blank=True, null=True)),
                ("given_places", models.JSONField(blank=True, null=True)),
                (
                    "unranked",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("ignored", "Marked “do not count”"),
                            ("no-players", "No players recorded"),
                            ("no-opponent", "No opponent"),
                            ("no-winner", "No winner recorded"),
                            ("no-result", "No complete result"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "Playing"),
                            ("finished", "Finished"),
                            ("abandoned", "Abandoned"),
                            ("unranked", "Unranked"),
                        ],
                        default="running",
                        max_length=10,
                    ),
                ),
                ("lowest_wins", models.BooleanField(default=False)),
                ("scale", models.CharField(blank=True, max_length=100)),
                ("version", models.PositiveIntegerField(default=1)),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": [
                    models.OrderBy(models.F("played_on"), descending=True, nulls_last=True),
                    "-order",
                ],
            },
        ),
        migrations.CreateModel(
            name="Meetup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("date", models.DateField(db_index=True, verbose_name="Date")),
                ("title", models.CharField(blank=True, max_length=100, verbose_name="Title")),
                ("venue", models.CharField(blank=True, max_length=100, verbose_name="Venue")),
                ("notes", models.TextField(blank=True)),
                ("is_open", models.BooleanField(default=True)),
                ("join_token", models.CharField(blank=True, editable=False, max_length=32)),
                ("phones_joined", models.PositiveIntegerField(default=0, editable=False)),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["-date", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("key", models.TextField(unique=True)),
                ("search_key", models.TextField()),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("favourite_card", models.CharField(blank=True, max_length=3)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="StaleMark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Organiser",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined"),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=60, verbose_name="Club name")),
                ("time_zone", models.CharField(blank=True, max_length=64, verbose_name="Time zone")),
                (
                    "is_private",
                    models.BooleanField(
                        default=False, help_text="Only organisers and joined phones may read."
                    ),
                ),
            ],
            options={
                "constraints": [models.CheckConstraint(condition=models.Q(("pk", 1)), name="one_club")],
            },
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("position", models.PositiveIntegerField()),
                ("revision", models.PositiveIntegerField(default=1)),
                ("facts", models.JSONField(help_text="As the score command takes them.")),
                (
                    "refused",
                    models.JSONField(blank=True, help_text="Facts and cause, if recorded anyway.", null=True),
                ),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                ("dealer", models.PositiveSmallIntegerField(default=0)),
                ("sitting_out", models.JSONField(default=list)),
                ("scores", models.JSONField(default=list)),
                ("totals", models.JSONField(default=list)),
                ("steps", models.JSONField(default=list)),
                ("warnings", models.JSONField(default=list)),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deals",
                        to="scorekeeper.gamesession",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("submission", models.CharField(max_length=64)),
                (
                    "digest",
                    models.CharField(
                        blank=True, help_text="Tells a retry from a form sent anew.", max_length=64
                    ),
                ),
                ("action", models.CharField(max_length=30)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by_name",
                    models.CharField(
                        blank=True, help_text="The organiser, or the phone's holder.", max_length=150
                    ),
                ),
                ("before", models.JSONField()),
                ("after", models.JSONField()),
                (
                    "by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undone_by",
                        to="scorekeeper.change",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="scorekeeper.gamesession",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="HouseRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game_slug", models.CharField(max_length=60)),
                ("name", models.CharField(max_length=40)),
                ("key", models.TextField()),
                (
                    "rules",
                    models.JSONField(help_text="Only those that were chosen; the others stay as usual."),
                ),
            ],
            options={
                "ordering": ["key"],
                "constraints": [
                    models.UniqueConstraint(fields=("game_slug", "key"), name="one_set_per_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_name", models.CharField(blank=True, max_length=200)),
                ("content", models.BinaryField(blank=True)),
                ("options", models.JSONField(default=dict)),
                ("uploaded_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("imported_at", models.DateTimeField(blank=True, null=True)),
                ("undone_at", models.DateTimeField(blank=True, null=True)),
                ("added", models.PositiveIntegerField(default=0)),
                (
                    "created",
                    models.JSONField(
                        default=dict, help_text="Ids of the players, aliases, games and meetups."
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddField(
            model_name="gamesession",
            name="meetup",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="sessions",
                to="scorekeeper.meetup",
            ),
        ),
        migrations.CreateModel(
            name="Placing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.BigIntegerField(db_index=True)),
                ("game", models.CharField(max_length=60)),
                ("side", models.PositiveSmallIntegerField()),
                ("place", models.PositiveSmallIntegerField()),
                ("sides", models.PositiveSmallIntegerField()),
                ("scale", models.CharField(blank=True, max_length=100)),
                ("lowest_wins", models.BooleanField()),
                ("scaled_total", models.BigIntegerField(blank=True, null=True)),
                ("deals", models.PositiveIntegerField()),
                ("statistics", models.JSONField(blank=True, null=True)),
                (
                    "session",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="scorekeeper.gamesession",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="scorekeeper.player",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="meetup",
            name="attendees",
            field=models.ManyToManyField(related_name="meetups", to="scorekeeper.player"),
        ),
        migrations.CreateModel(
            name="Handover",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "guest",
                    models.CharField(blank=True, help_text="Names a seat without a player.", max_length=40),
                ),
                ("seat", models.PositiveSmallIntegerField(help_text="Its number.")),
                (
                    "after",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="scorekeeper.deal"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="handovers",
                        to="scorekeeper.gamesession",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to="scorekeeper.player",
                    ),
                ),
            ],
            options={
                "ordering": ["after__position", "seat"],
            },
        ),
        migrations.CreateModel(
            name="ForeignId",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(help_text="A digest of it.", max_length=32, unique=True)),
                ("game_slug", models.CharField(blank=True, max_length=60)),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="foreign_ids",
                        to="scorekeeper.import",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="foreign_ids",
                        to="scorekeeper.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("key", models.TextField(unique=True)),
                ("search_key", models.TextField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aliases",
                        to="scorekeeper.player",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Absence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "meetup",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="absences",
                        to="scorekeeper.meetup",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="absences",
                        to="scorekeeper.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=80)),
                ("position", models.BigIntegerField(db_index=True)),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                (
                    "games",
                    models.PositiveIntegerField(help_text="The rated games so far, this one included."),
                ),
                ("change", models.IntegerField(help_text="What this game did to the rating as it is shown.")),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="scorekeeper.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("name", models.CharField(max_length=60, verbose_name="Name")),
                ("first_day", models.DateField(verbose_name="From")),
                ("last_day", models.DateField(verbose_name="Until")),
            ],
            options={
                "ordering": ["-first_day", "-pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("first_day__lte", models.F("last_day"))),
                        name="season_runs_forward",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "guest",
                    models.CharField(blank=True, help_text="Names a seat without a player.", max_length=40),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("side", models.PositiveSmallIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to="scorekeeper.player",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="scorekeeper.gamesession",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scaled_total", models.BigIntegerField(blank=True, null=True)),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "deals",
                    models.PositiveIntegerField(
                        default=0, help_text="Those played, if the total is made of them."
                    ),
                ),
                (
                    "statistics",
                    models.JSONField(blank=True, help_text="By name: value, and deals measured.", null=True),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to="scorekeeper.player",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="scorekeeper.gamesession",
                    ),
                ),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="result",
                        to="scorekeeper.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SitOut",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "meetup",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sit_outs",
                        to="scorekeeper.meetup",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sit_outs",
                        to="scorekeeper.player",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(blank=True, db_index=True, max_length=60)),
                ("scale", models.CharField(blank=True, max_length=100)),
                ("lowest_wins", models.BooleanField(default=False)),
                ("played", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                (
                    "chance_wins",
                    models.FloatField(default=0, help_text="The wins that drawing lots would give."),
                ),
                ("places", models.PositiveIntegerField(default=0)),
                ("scored", models.PositiveIntegerField(default=0, help_text="The games that have a total.")),
                ("points", models.FloatField(default=0, help_text="The sum of their scaled totals.")),
                ("best", models.BigIntegerField(blank=True, null=True)),
                ("deals", models.PositiveIntegerField(default=0)),
                (
                    "deal_points",
                    models.FloatField(default=0, help_text="As points, for the games kept deal by deal."),
                ),
                (
                    "statistics",
                    models.JSONField(default=dict, help_text="By name: the sum, and the deals measured."),
                ),
                ("peaks", models.JSONField(default=dict, help_text="By name, or TOTAL: a Peak.")),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="scorekeeper.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ImportedSession",
            fields=[
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="origin",
                        serialize=False,
                        to="scorekeeper.gamesession",
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                (
                    "repeat",
                    models.PositiveIntegerField(
                        help_text="Tells games with the same players and scores apart."
                    ),
                ),
                ("digest", models.CharField(help_text="Of what the file said.", max_length=32)),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sessions",
                        to="scorekeeper.import",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("deleted_at__isnull", False)), fields=["deleted_at"], name="deleted_deals"
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(fields=("session", "key"), name="one_deal_per_key"),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(fields=("session", "submission"), name="once_only"),
        ),
        migrations.AddIndex(
            model_name="gamesession",
            index=models.Index(fields=["played_on", "order"], name="order_of_play"),
        ),
        migrations.AddIndex(
            model_name="gamesession",
            index=models.Index(fields=["game_slug", "played_on", "order"], name="order_of_play_by_game"),
        ),
        migrations.AddIndex(
            model_name="gamesession",
            index=models.Index(
                condition=models.Q(("deleted_at__isnull", False)), fields=["deleted_at"], name="deleted_games"
            ),
        ),
        migrations.AddIndex(
            model_name="gamesession",
            index=models.Index(condition=models.Q(("status", "running")), fields=["status"], name="running"),
        ),
        migrations.AddConstraint(
            model_name="gamesession",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("meetup", None), ("played_on", None)),
                    models.Q(("meetup__isnull", False), ("played_on__isnull", False)),
                    _connector="OR",
                ),
                name="dated_by_its_meetup",
            ),
        ),
        migrations.AddIndex(
            model_name="placing",
            index=models.Index(fields=["player", "position"], name="placings_by_player"),
        ),
        migrations.AddConstraint(
            model_name="handover",
            constraint=models.UniqueConstraint(fields=("after", "seat"), name="one_holder_at_a_time"),
        ),
        migrations.AddConstraint(
            model_name="handover",
            constraint=models.CheckConstraint(
                condition=models.Q(("player", None), ("guest", ""), _connector="OR"),
                name="to_player_or_guest",
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["board", "player", "position"], name="ratings_by_player"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("session", "number"), name="one_seat_per_number"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("session", "player"), name="one_seat_per_player"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("player", None), ("guest", ""), _connector="OR"), name="player_or_guest"
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                fields=("player", "game", "scale", "lowest_wins"), name="one_tally"
            ),
        ),
        migrations.AddConstraint(
            model_name="importedsession",
            constraint=models.UniqueConstraint(fields=("key", "repeat"), name="imported_once"),
        ),
    ]
