openapi: 3.1.0
info:
  title: rpav serve
  version: "1"
  description: >-
    All that the builder's pages do. See builder.md for the limits.
    A route's `x-role` is the least role that may ask it; see accounts.md.
servers: [{ url: / }]
security: [{ token: [] }]

paths:
  /healthz:
    get:
      x-role: anyone
      security: []
      summary: 200 if the server can open its data and write to its data folder, or else 503
      responses: &done
        "200":
          description: Done
          content: { application/json: { schema: { required: [success] } } }
        default: &failure { $ref: "#/components/responses/Failure" }

  /metrics:
    get:
      x-role: viewer
      summary: For Prometheus. See operations.md
      responses:
        "200": { description: Its text format, content: { text/plain: {} } }
        default: *failure

  /api/sign-in:
    get:
      x-role: anyone
      security: []
      summary: Whether to ask for a name and a password, or for the server's token
      responses:
        "200":
          description: Once it is true, it stays so
          content:
            application/json:
              schema:
                required: [success, has_accounts]
                properties: { has_accounts: { type: boolean } }
        default: *failure
    post:
      x-role: anyone
      security: []
      summary: Opens a session
      description: 401 for a wrong name or password. After too many, 429 with `Retry-After`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, password]
              properties: { name: { type: string }, password: { type: string } }
      responses: &tokenAnswer
        "200":
          description: To send as the bearer's token. It is never shown again
          content:
            application/json:
              schema: { required: [success, token], properties: { token: { type: string } } }
        default: *failure

  /api/session:
    get:
      x-role: viewer
      summary: Whose token this is
      responses: &caller
        "200":
          description: The `owner` has the server's own token
          content:
            application/json:
              schema:
                required: [success, name, role, kind]
                properties:
                  name: { type: string }
                  role: &role { enum: [viewer, operator, author, administrator] }
                  kind: { enum: [account, token, owner] }
        default: *failure
    post:
      x-role: viewer
      summary: The same. As any request but a GET, it keeps a session from being idle
      responses: *caller
    delete: { x-role: viewer, summary: Signs out, responses: *done }

  /api/session/password:
    post:
      x-role: viewer
      summary: Changes one's own password, which ends all one's sessions, and opens a new one
      description: 403 if `password` is wrong, which counts as a guess.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [password, new_password]
              properties: { password: { type: string }, new_password: { type: string } }
      responses: *tokenAnswer

  /api/accounts:
    get:
      x-role: administrator
      summary: The accounts and the API tokens, by name
      responses:
        "200":
          description: With no secret
          content:
            application/json:
              schema:
                required: [success, accounts, tokens]
                properties:
                  accounts: &holders
                    type: array
                    items: { required: [name, role, created, by], properties: { role: *role } }
                  tokens: *holders
        default: *failure
    post:
      x-role: administrator
      summary: Adds an account. The first must be an administrator
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, role, password]
              properties: { name: { type: string }, role: *role, password: { type: string } }
      responses: *done

  /api/accounts/{account}:
    parameters: [{ name: account, in: path, required: true, schema: { type: string, minLength: 1 } }]
    post:
      x-role: administrator
      summary: Sets its role, its password or both, and ends its sessions
      description: 409 if that would leave no administrator.
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, properties: { role: *role, password: { type: string } } }
      responses: *done
    delete: { x-role: administrator, summary: Removes it, responses: *done }

  /api/tokens:
    post:
      x-role: administrator
      summary: Makes an API token
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, role]
              properties: { name: { type: string }, role: *role }
      responses: *tokenAnswer

  /api/tokens/{label}:
    parameters: [{ name: label, in: path, required: true, schema: { type: string, minLength: 1 } }]
    delete: { x-role: administrator, summary: Revokes the token of that name, responses: *done }

  /api/openapi.yaml:
    get:
      x-role: viewer
      summary: This description
      responses:
        "200": { description: OpenAPI, content: { application/yaml: {} } }
        default: *failure

  /api/workflows:
    get:
      x-role: viewer
      summary: The workflows, by name
      responses:
        "200":
          description: Each with its standing
          content:
            application/json:
              schema:
                required: [success, workflows]
                properties:
                  workflows: { type: array, items: { $ref: "#/components/schemas/Workflow" } }
        default: *failure

  /api/workflows/{name}:
    parameters: [&name { $ref: "#/components/parameters/name" }]
    get:
      x-role: viewer
      summary: One workflow, and its versions from the oldest
      responses:
        "200":
          description: A version that was never deployed is a draft
          content:
            application/json:
              schema:
                required: [success, workflow, versions]
                properties:
                  workflow: { $ref: "#/components/schemas/Workflow" }
                  versions:
                    type: array
                    items:
                      required: [version, time, user, words, edited, tested, deployed]
                      properties:
                        version: &integer { type: integer }
                        time: { type: integer, description: Seconds since 1970 }
                        user: &text { type: string }
                        words: *text
                        tested: &flag { type: boolean }
                        deployed: *flag
                        edited: { type: boolean, description: From the version before it }
        default: *failure

  /api/workflows/{name}/versions:
    parameters: [*name]
    post:
      x-role: author
      summary: Saves a draft
      description: 409 unless `after` is the newest version, or 0 for a new workflow.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [document, after]
              properties:
                document: { $ref: "#/components/schemas/Document" }
                after: &count { type: integer, minimum: 0, maximum: 2147483647 }
      responses: &versionAnswer
        "200":
          description: The version's number
          content:
            application/json:
              schema: { required: [success, version], properties: { version: *integer } }
        default: *failure

  /api/workflows/{name}/versions/{version}:
    parameters:
      - *name
      - name: version
        in: path
        required: true
        schema: &ordinal { type: integer, minimum: 1, maximum: 2147483647, examples: [1] }
    get:
      x-role: operator
      summary: One version, whole
      responses:
        "200":
          description: As it is stored
          content:
            application/json:
              schema:
                required: [success, document]
                properties: { document: { $ref: "#/components/schemas/Document" } }
        default: *failure

  /api/workflows/{name}/difference:
    parameters:
      - *name
      - { name: from, in: query, required: true, schema: *ordinal }
      - { name: to, in: query, required: true, schema: *ordinal }
    get:
      x-role: author
      summary: What two versions do differently
      responses:
        "200":
          description: "`was` and `is` are a step's numbers"
          content:
            application/json:
              schema:
                required: [success, changes]
                properties:
                  changes:
                    type: array
                    items:
                      required: [change, says]
                      properties:
                        change: { enum: [added, removed, changed] }
                        says: *text
                        was: *integer
                        is: *integer
                        parts: &texts { type: array, items: *text }
        default: *failure

  /api/workflows/{name}/deployment:
    parameters: [*name]
    post:
      x-role: author
      summary: Makes a draft the version that runs
      description: 409 unless it has passed a test, and is newer than the deployed one.
      requestBody: &versionBody
        required: true
        content:
          application/json:
            schema: { type: object, required: [version], properties: { version: *ordinal } }
      responses: *versionAnswer

  /api/workflows/{name}/rollback:
    parameters: [*name]
    post:
      x-role: author
      summary: Deploys a copy of a version that was deployed before
      requestBody: *versionBody
      responses: *versionAnswer

  /api/workflows/{name}/approval:
    parameters: [*name]
    post:
      x-role: author
      summary: Lets it run alone, once it has earned that
      responses: *done

  /api/workflows/{name}/demonstrations:
    parameters: [*name]
    get:
      x-role: author
      summary: The demonstrations as gestures, with the one that is being recorded
      responses:
        "200":
          description: A text that the screen did not show is left out
          content:
            application/json:
              schema:
                required: [success, demonstrations]
                properties:
                  demonstrations:
                    type: array
                    items:
                      required: [id, gestures]
                      properties:
                        id: *text
                        gestures:
                          type: array
                          items:
                            required: [number, action, times, x, y]
                            properties:
                              number: *integer
                              action: { enum: [click, drag, scroll, key, type, read] }
                              times: *integer
                              text: *text
                              picture: *text
                              x: *integer
                              y: *integer
        default: *failure

  /api/workflows/{name}/demonstrations/{id}:
    parameters: [*name, &id { $ref: "#/components/parameters/id" }]
    delete: { x-role: author, summary: Forgets a demonstration, responses: *done }

  /api/workflows/{name}/review:
    parameters: [*name]
    get:
      x-role: operator
      summary: The oldest 200 rows that are failed or uncertain, and the heals on offer
      responses:
        "200":
          description: Patient data
          content:
            application/json:
              schema:
                required: [success, rows, count, offers]
                properties:
                  count: *integer
                  offers:
                    type: array
                    items: { required: [step, words], properties: { step: *integer, words: *text } }
                  rows:
                    type: array
                    items:
                      required: [id, status, time, reason, lines, film]
                      properties:
                        id: *text
                        status: { enum: [failed, uncertain] }
                        time: *text
                        reason: *text
                        lines: { type: array, items: { additionalProperties: *text } }
                        ruling: { type: object, description: "A model's, that stopped it" }
                        picture: *text
                        film:
                          type: array
                          items:
                            description: The box is on a screen of that width and height
                            required: [step, id, picture, width, height]
                            properties:
                              id: *text
                              step: *integer
                              picture: *text
                              width: *integer
                              height: *integer
                              box: &box { $ref: "#/components/schemas/Box" }
        default: *failure

  /api/workflows/{name}/exceptions/{id}/decision:
    parameters: [*name, *id]
    post:
      x-role: operator
      summary: Settles a row, as `rpav review` does
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [decision, status]
              properties:
                decision: { enum: [saved, not_saved, drop] }
                status: &seen { enum: [failed, uncertain], description: As listed; else 409 }
      responses: *done

  /api/workflows/{name}/exceptions/{id}/ruling:
    parameters: [*name, *id]
    post:
      x-role: operator
      summary: Gives the answer that the row's next try goes by, as `rpav review --approve` does
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [choice, key]
              properties:
                choice: *text
                key: { type: string, description: "The ruling's, as listed; else 409" }
      responses: *done

  /api/workflows/{name}/exceptions/{id}/retry:
    parameters: [*name, *id]
    post:
      x-role: operator
      summary: Says that none of a row is saved, and enters it now
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [status]
              properties: { status: *seen, screen: *count, unattended: *flag }
      responses: &started
        "200":
          description: The job. It tells of its own failure, in `problem`
          content:
            application/json:
              schema:
                required: [success, job]
                properties: { job: &job { $ref: "#/components/schemas/Job" } }
        default: *failure

  /api/workflows/{name}/heals:
    parameters: [*name]
    post: { x-role: author, summary: Deploys a version with the heals on offer, responses: *versionAnswer }

  /api/workflows/{name}/recordings:
    parameters: [*name]
    post:
      x-role: author
      summary: Records until it is told to stop
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: { screen: *count, shows: { enum: [task, business_error, system_error] } }
      responses: *started

  /api/workflows/{name}/builds:
    parameters: [*name]
    post:
      x-role: author
      summary: Builds a draft from the demonstrations, as `rpav build` does
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                <<: &sheet
                  sheet: { type: string, description: An id from /api/sheets }
                  tab: *text
                  encoding: *text
                same_rows: *flag
                keep: *texts
                drop: *texts
      responses: *started

  /api/workflows/{name}/tests:
    parameters: [*name]
    post:
      x-role: author
      summary: Tests any version, with one row
      description: A row that is taken step by step is really saved.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [version]
              properties:
                <<: *sheet
                screen: *count
                version: *ordinal
                manner: { enum: [dry_run, step_by_step, one_step] }
                row: *ordinal
                step: *ordinal
      responses: *started

  /api/workflows/{name}/runs:
    parameters: [*name]
    post:
      x-role: operator
      summary: Runs the deployed version
      description: It asks as its state calls for, unless `unattended`, which is logged.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: { <<: *sheet, screen: *count, unattended: *flag, skip_shown: *flag }
      responses: *started

  /api/jobs:
    get:
      x-role: operator
      summary: Those under way and the last 20 that ended, the latest first
      responses:
        "200":
          description: The jobs
          content:
            application/json:
              schema: { required: [success, jobs], properties: { jobs: { type: array, items: *job } } }
        default: *failure

  /api/jobs/{id}:
    parameters: [*id, { name: after, in: query, description: Events to skip, schema: *count }]
    get:
      x-role: operator
      summary: A job, and up to 500 of its events
      responses:
        "200":
          description: A `row` event is a line of the report. A test also has `step` events
          content:
            application/json:
              schema:
                required: [success, job, events, has_more]
                properties:
                  job: *job
                  has_more: *flag
                  events:
                    type: array
                    items: { required: [event, row], properties: { event: { enum: [row, step] } } }
        default: *failure

  /api/jobs/{id}/orders:
    parameters: [*id]
    post:
      x-role: operator
      summary: Stops, pauses or answers a job
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [order]
              properties:
                order: { enum: [stop, pause, resume, restart_viewer, "yes", "no"] }
                question: *ordinal
      responses: *done

  /api/jobs/{id}/results:
    parameters: [*id]
    get:
      x-role: operator
      summary: A run's rows, with what became of each
      responses:
        "200":
          description: A workbook
          content: { application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {} }
        default: *failure

  /api/sheets:
    post:
      x-role: operator
      summary: Holds a spreadsheet in memory, until 16 more have come
      requestBody:
        content: { application/octet-stream: { schema: { type: string, format: binary } } }
      responses:
        "200":
          description: "`tabs` names a workbook's sheets"
          content:
            application/json:
              schema: { required: [success, id, tabs], properties: { id: *text, tabs: *texts } }
        default: *failure

  /api/sheets/{id}:
    parameters:
      - *id
      - { name: tab, in: query, schema: *text }
      - { name: encoding, in: query, schema: *text }
      - { name: workflow, in: query, description: To check the rows against, schema: *text }
      - { name: version, in: query, schema: *ordinal }
    get:
      x-role: operator
      summary: Its first 200 rows
      responses:
        "200":
          description: A `problem` keeps every row from running
          content:
            application/json:
              schema:
                required: [success, columns, rows, count]
                properties:
                  columns:
                    type: array
                    items: { required: [name, used], properties: { name: *text, used: *flag } }
                  rows: { type: array, items: *texts }
                  count: *integer
                  check:
                    required: [faults, faulty_rows, equal_rows, shown_rows]
                    properties:
                      problem: *text
                      faults: *texts
                      faulty_rows: *integer
                      equal_rows: *integer
                      shown_rows: { type: array, items: *integer }
        default: *failure

  /api/screens:
    get:
      x-role: viewer
      summary: The screens that the server was given, then its agents'. Other routes name one by its position, from 0
      responses:
        "200":
          description: The screens
          content:
            application/json:
              schema:
                required: [success, screens, is_demo, can_restart_viewer]
                properties:
                  is_demo: *flag
                  can_restart_viewer: *flag
                  screens:
                    type: array
                    items:
                      required: [name, is_the_browsers, monitors]
                      properties:
                        name: *text
                        is_the_browsers: *flag
                        monitors: { type: array, items: *box }
                        problem: *text
                        agent_status:
                          description: For an agent's screen, whose monitors are not listed
                          enum: [ok, frozen_suspected, locked, offline, revoked]
        default: *failure

  /api/screens/{screen}/picture:
    parameters:
      - &screen { name: screen, in: path, required: true, schema: *count, example: 0 }
      - { name: after, in: query, description: The sequence last seen, schema: *count }
    get:
      x-role: operator
      summary: The live screen
      responses:
        "200":
          description: "`screenshot` is a JPEG in base64, left out if nothing has changed"
          content:
            application/json:
              schema:
                required: [success, sequence, width, height]
                properties: { sequence: *integer, width: *integer, height: *integer, screenshot: *text }
        default: *failure

  /api/screens/{screen}/input:
    parameters: [*screen]
    post:
      x-role: operator
      summary: A person's mouse and keyboard
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [kind]
              properties:
                kind: { enum: [move, click, drag, scroll, type, key] }
                button: { enum: [left, middle, right] }
                x: &pixel { type: integer, minimum: 0, maximum: 16384 }
                y: *pixel
                to_x: *pixel
                to_y: *pixel
                notches: { type: integer, minimum: -100, maximum: 100 }
                text: { type: string, maxLength: 1000, description: Or a chord such as ctrl+s }
      responses: *done

  /api/agents:
    get:
      x-role: administrator
      summary: The Windows agents, and the address that they dial
      responses:
        "200":
          description: There is no `address` until one has been invited; `problem` says why none can connect
          content:
            application/json:
              schema:
                required: [success, agents]
                properties:
                  address: *text
                  problem: *text
                  agents:
                    type: array
                    items:
                      required: [name, status]
                      properties:
                        name: *text
                        status: { enum: [unpaired, offline, ok, frozen_suspected, locked] }
                        paired: { type: integer, description: Seconds since 1970 }
        default: *failure
    post:
      x-role: administrator
      summary: Invites an agent. One that has the name already keeps working until the code is used
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties: { name: { type: string, minLength: 1, example: billing-2 } }
      responses:
        "200":
          description: The code works once, for that many minutes
          content:
            application/json:
              schema:
                required: [success, name, code, minutes]
                properties: { name: *text, code: *text, minutes: *integer }
        default: *failure

  /api/agents/{agent}:
    parameters: [{ name: agent, in: path, required: true, schema: { type: string, minLength: 1 } }]
    delete:
      x-role: administrator
      summary: Revokes it, and cuts its link
      responses: *done

  /api/workflows/{name}/batches:
    parameters: [*name]
    post:
      x-role: operator
      summary: Queues `rows`, or an uploaded `sheet`, or else one row as it was shown. See queue.md
      parameters:
        - name: Idempotency-Key
          in: header
          description: The same key gives the same batch; with other rows or terms, 409
          schema: *text
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                rows: { type: array, items: { type: object, additionalProperties: *text } }
                sheet: *text
                tab: *text
                encoding: *text
                priority: &priority { type: integer, minimum: -100, maximum: 100 }
                order_by: *text
                hours: *text
                zone: *text
                unattended: *flag
                with_shown: *flag
      responses: &oneBatch
        "200":
          description: The batch
          content:
            application/json:
              schema:
                required: [success, batch]
                properties:
                  batch: &batch
                    required: [id, workflow, state, terms, size, left_out, created, opens, rows]
                    properties:
                      state: { enum: [filling, running, paused, ended] }
                      reason: *text
                      terms: { type: object }
                      size: { type: integer, description: Rows queued }
                      left_out: { type: integer, description: "Entered, queued or demonstrated before" }
                      opens: { type: integer, description: "When its allowed hours begin, or began" }
                      rows:
                        required: [waiting, held, running, done, failed, uncertain, skipped]
                        additionalProperties: *integer
        default: *failure

  /api/batches:
    get:
      x-role: viewer
      summary: Fifty batches; first those that are not ended, or need a person
      responses:
        "200":
          description: They hold no row's values
          content:
            application/json:
              schema:
                required: [success, batches]
                properties: { batches: { type: array, items: *batch } }
        default: *failure

  /api/batches/{id}:
    parameters: [*id]
    get:
      x-role: viewer
      summary: One batch
      responses: *oneBatch

  /api/batches/{id}/rows:
    parameters: [*id]
    get:
      x-role: operator
      summary: The next 1,000 of its rows
      parameters: [{ name: after, in: query, schema: { type: integer, minimum: 0 } }]
      responses:
        "200":
          description: "`values`, which were read out, are patient data"
          content:
            application/json:
              schema:
                required: [success, rows]
                properties:
                  rows:
                    type: array
                    items:
                      required: [row, status, setbacks]
                      properties: { worker: *text, reason: *text, picture: *text, values: { type: object } }
        default: *failure

  /api/batches/{id}/orders:
    parameters: [*id]
    post:
      x-role: operator
      summary: As `rpav queue` gives them
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [order]
              properties: { order: { enum: [pause, resume, retry, cancel] } }
      responses: *oneBatch

  /api/workers:
    get:
      x-role: viewer
      summary: The workers that were heard within a week, and have not left
      responses:
        "200":
          description: By name
          content:
            application/json:
              schema:
                required: [success, workers]
                properties:
                  workers:
                    type: array
                    items:
                      required: [name, seen, state, host]
                      properties:
                        state: { enum: [idle, working, paused, troubled, silent] }
                        reason: *text
                        workflow: *text
                        workflows: { type: array, items: *text }
        default: *failure

  /api/schedules:
    get:
      x-role: operator
      summary: The schedules and watched folders
      responses:
        "200":
          description: Each as it was set, with its `name`, `host`, `due` and `problem`
          content:
            application/json:
              schema:
                required: [success, schedules]
                properties: { schedules: { type: array, items: { required: [name, workflow] } } }
        default: *failure

  /api/schedules/{schedule}:
    parameters: [{ name: schedule, in: path, required: true, schema: { type: string, minLength: 1 } }]
    post:
      x-role: administrator
      summary: Makes or replaces it. Its `path` is on the server's machine
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [workflow]
              properties:
                workflow: *text
                cron: *text
                path: *text
                encoding: *text
                sheet: *text
                settle: { type: integer, minimum: 0, maximum: 3600 }
                paused: *flag
                priority: *priority
                order_by: *text
                hours: *text
                zone: *text
                unattended: *flag
                with_shown: *flag
      responses: *done
    delete:
      x-role: administrator
      summary: Removes it. What it has queued stays
      responses: *done

  /api/webhook:
    get:
      x-role: administrator
      summary: Its `url`, if there is one, and the `problem` of its last call
      responses: *done
    post:
      x-role: administrator
      summary: Sets it, and gives its new `secret`, once. With no `url`, removes it
      requestBody:
        content:
          application/json:
            schema: { type: object, properties: { url: *text } }
      responses: *done

  /api/model-settings:
    get:
      x-role: administrator
      summary: The settings of `rpav models`
      responses: &modelSettings
        "200":
          description: One that `is_fixed` comes from the server's environment
          content:
            application/json:
              schema:
                required: [success, settings]
                properties:
                  settings:
                    type: array
                    items:
                      required: [name, is_fixed]
                      properties: { name: *text, value: *text, usual: *text, is_fixed: *flag }
        default: *failure
    post:
      x-role: administrator
      summary: Changes one. With no value, it goes back to its usual one
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties: { name: { type: string, example: VLM_TIMEOUT }, value: *text }
      responses: *modelSettings

  /api/local-models:
    get:
      x-role: administrator
      summary: The small models, as `rpav models list` gives them
      responses:
        "200":
          description: "`percent` and `problem` are those of the latest pull"
          content:
            application/json:
              schema:
                required: [success, models]
                properties:
                  models:
                    type: array
                    items:
                      required: [name, title, purpose, licence, repository, megabytes, state]
                      properties:
                        state: { enum: [absent, partial, installed, unusable] }
                        trouble: *text
                        percent: *integer
                        problem: *text
        default: *failure

  /api/local-models/{model}:
    parameters: [{ name: model, in: path, required: true, schema: { type: string, minLength: 1 } }]
    post:
      x-role: administrator
      summary: Starts to install it, from the hub or from a folder of the server; one at a time
      requestBody:
        content:
          application/json:
            schema: { type: object, properties: { folder: *text } }
      responses: *done
    delete:
      x-role: administrator
      summary: Stops its pull, if that is under way; or else removes it
      responses: *done

  /api/rpav-agent.exe:
    get:
      x-role: administrator
      summary: The agent, for Windows
      responses:
        "200":
          description: The program
          content: { application/octet-stream: {} }
        default: *failure

  /api/screen-capture:
    post:
      x-role: author
      summary: Captures a screen
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                format: &format { enum: [png, jpeg], default: png }
                quality: &quality { type: integer, minimum: 1, maximum: 100, default: 90 }
                monitor: { <<: *count, description: From 1; 0 is all of them }
                screen: *count
      responses: &captured
        "200":
          description: "`screenshot` is in base64"
          content:
            application/json:
              schema:
                allOf: [&capture { $ref: "#/components/schemas/Capture" }]
                required: [success, screenshot]
                properties: { screenshot: *text }
        default: *failure
    get:
      x-role: author
      summary: The last 10 captures, the latest first
      responses:
        "200":
          description: Without their pictures
          content:
            application/json:
              schema:
                required: [success, captures]
                properties: { captures: { type: array, items: *capture } }
        default: *failure

  /api/screen-capture/{id}:
    parameters:
      - *id
      - { name: format, in: query, schema: *format }
      - { name: quality, in: query, schema: *quality }
    get: { x-role: author, summary: One of them again, responses: *captured }

  /api/pictures/{id}:
    parameters:
      - *id
      - { name: width, in: query, description: At most, schema: { <<: *pixel, minimum: 1 } }
      - { name: x, in: query, description: Only the part around this point of the desktop, schema: &place { <<: *pixel, minimum: -16384 } }
      - { name: y, in: query, schema: *place }
    get:
      x-role: operator
      summary: A capture, or a picture of the data folder
      responses:
        "200": { description: The picture, content: { image/jpeg: {} } }
        default: *failure

  /api/targets:
    post:
      x-role: author
      summary: Learns a target from a box, and looks for it on the same picture
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [picture, boundingBox]
              properties:
                picture: { type: string, description: An id for /api/pictures }
                boundingBox: &canvasBox { $ref: "#/components/schemas/CanvasBox" }
                use: { enum: [press, field, tick, area, line, value, table, region] }
                variable: { type: string, description: Whose value a line holds }
      responses:
        "200":
          description: A step's `target` or, for a value, a table or a region, the members of a `reading`
          content:
            application/json:
              schema:
                required: [success, rivals]
                properties:
                  target: &object { type: object }
                  found: *box
                  is_the_box: *flag
                  evidence: *text
                  problem: *text
                  rivals: { type: array, items: *box }
                  may_save: *flag
                  reading: *object
                  value: *text
        default: *failure

  /api/visual-embedding:
    post:
      x-role: author
      summary: Stores a box of a screenshot, and its vector, in clear
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [screenshot, boundingBox, stepId]
              properties:
                screenshot: &screenshot
                  type: string
                  description: PNG or JPEG, in base64 or as a data URL
                boundingBox: *canvasBox
                stepId: { type: string, pattern: "^[A-Za-z0-9_-]{1,64}$" }
            example: &embedded
              screenshot: iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4//8/AAX+Av4N70a4AAAAAElFTkSuQmCC
              boundingBox: { x: 0, y: 0, width: 1, height: 1 }
              stepId: step_1
      responses:
        "200":
          description: "`bounding_box` is in whole pixels"
          content:
            application/json:
              schema:
                allOf: [&embedding { $ref: "#/components/schemas/Embedding" }]
                required: [reference_image, bounding_box]
                properties: { reference_image: *text, bounding_box: *canvasBox }
        default: *failure

  /api/visual-embedding/search:
    post:
      x-role: author
      summary: The stored vectors that are nearest to a box's, which is not stored
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [screenshot, boundingBox]
              properties:
                screenshot: *screenshot
                boundingBox: *canvasBox
                limit: { type: integer, minimum: 1, maximum: 1000, default: 10 }
            example: *embedded
      responses:
        "200":
          description: The best first. A score is a cosine
          content:
            application/json:
              schema:
                required: [success, matches]
                properties:
                  matches:
                    type: array
                    items:
                      required: [embedding_id, score]
                      properties: { embedding_id: *text, score: &number { type: number } }
        default: *failure

  /api/visual-embedding/{id}:
    parameters: [*id]
    get:
      x-role: author
      summary: A stored vector
      responses:
        "200": { description: The vector, content: { application/json: { schema: *embedding } } }
        default: *failure

  /api/visual-embedding/{id}/image:
    parameters: [*id]
    get:
      x-role: author
      summary: Its picture
      responses:
        "200": { description: The picture, content: { image/png: {} } }
        default: *failure

  /api/demo:
    get:
      x-role: author
      summary: The tour's rows, as CSV. These three routes give 404 outside `rpav demo`
      responses:
        "200":
          description: Those to show, and those to run
          content:
            application/json:
              schema: { required: [success, shown, rows], properties: { shown: *text, rows: *text } }
        default: *failure

  /api/demo/look:
    post:
      x-role: author
      summary: Starts the application again, in another place or theme
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [look]
              properties: { look: { enum: [usual, moved, dark] } }
      responses: *done

  /api/demo/row:
    post:
      x-role: author
      summary: A scripted clerk enters one of the rows to show
      requestBody:
        content:
          application/json:
            schema: { type: object, properties: { row: { type: integer, minimum: 1, maximum: 2 } } }
      responses: *done

components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  parameters:
    name: { name: name, in: path, required: true, schema: { type: string, minLength: 1 }, example: invoices }
    id: { name: id, in: path, required: true, schema: { type: string, minLength: 1 } }
  responses:
    Failure:
      description: With a 4xx or 5xx status
      content:
        application/json:
          schema:
            required: [success, error]
            properties: { success: { const: false }, error: *text }
  schemas:
    Box: { description: "x, y, width, height", type: array, items: *integer, minItems: 4, maxItems: 4 }
    CanvasBox:
      type: object
      required: [x, y, width, height]
      properties: { x: *number, y: *number, width: *number, height: *number }
    Capture:
      required: [id, width, height, timestamp]
      properties:
        { id: *text, width: *integer, height: *integer, timestamp: { type: string, format: date-time } }
    Document:
      description: See workflow-format.md
      type: object
      required: [format, demonstrations, nodes, edges]
    Embedding:
      required: [success, embedding, embedding_id, dimension, space]
      properties:
        embedding: { type: array, items: *number, minItems: 512, maxItems: 512 }
        embedding_id: *text
        dimension: { const: 512 }
        space: *text
    Job:
      required: [id, kind, workflow, version, screen, state]
      properties:
        id: *text
        kind: { enum: [recording, build, test, run] }
        workflow: *text
        version: { type: integer, description: 0 unless it runs one }
        screen: { type: integer, description: -1 for a build }
        state: { enum: [starting, going, ended] }
        rows: *integer
        problem: *text
        has_results: *flag
        news:
          enum: [frozen_suspected, still_frozen, out_of_sight, resumed, no_hover_shows, gave_up,
                 failing, paused, going_on]
        step:
          required: [row, step]
          properties: { row: *integer, step: *integer, box: *box, tier: { enum: [fast, smart, think] }, evidence: *text }
        question:
          required: [number, id, says, values, may_save, may_correct]
          properties:
            number: *integer
            id: { type: string, description: The step's }
            says: *text
            values: { additionalProperties: *text }
            may_save: *flag
            may_correct: *flag
    Workflow:
      required: [name, demonstrations, newest, deployed]
      properties:
        name: *text
        demonstrations: *integer
        newest: { type: integer, description: 0 if it has no version }
        deployed: { type: integer, description: 0 if none is }
        problem: *text
        standing:
          description: As `rpav status --json`
          required: [state]
          properties: { state: { enum: [OBSERVATION, COACHING, AUTO_CANDIDATE, AUTO_CONFIRMED] } }
        days:
          description: Those of the 30 up to the last run that had a row
          type: array
          items: { required: [day, last, done, failed, uncertain, heals, freezes, done_ms] }
