/* library.h: what the command line and the server both do with the data folder's workflows.
 *
 * Ownership: the caller frees whatever is returned. */
#pragma once

#include "library/accounts.h"
#include "library/trust.h"
#include "run/run.h"

/* reader.c: the engine that reads text. */
RvReader *rv_library_open_reader(GError **error);

/* versions.c. `version` is as for rv_store_read_version. */
RvWorkflow *rv_library_load(RvStore *store, const char *name, int *version, GError **error);
/* The same, with the deployed version of each workflow that it calls. */
RvWorkflow *rv_library_load_linked(RvStore *store, const char *name, int *version, GError **error);

typedef struct {
    const char *cause; /* for the history: "built from 2 demonstrations." */
    gboolean is_built; /* so a new build would lose nothing of it */
    gboolean is_draft; /* or else it is deployed at once */
    int after;         /* for a draft: see rv_store_add_draft */
} RvMaking;

/* Stores it as the newest version, and returns its number; 0 on error. */
int rv_library_add(RvStore *store, const RvWorkflow *workflow, RvMaking making, GError **error);
/* The same for one that comes from elsewhere, or from the past. It takes the deployed one's
 * business key if it has none: without it, a row with one cell mended would be entered again. */
int rv_library_adopt(RvStore *store, RvWorkflow *workflow, const char *cause, GError **error);

/* deployment.c: a JSON array, oldest first: each one's `version`, `time`, `user` and `words`, and
 * whether it was `edited` rather than built, `tested`, and ever `deployed`. */
json_t *rv_library_list_versions(RvStore *store, const char *name, GError **error);
gboolean rv_library_note_tested(RvStore *store, const char *name, int version, GError **error);
/* RV_ERROR_CONFLICT unless it is a draft that was tested, and is newer than the deployed one. */
gboolean rv_library_deploy(RvStore *store, const char *name, int version, GError **error);
/* Deploys a copy of a version that was deployed before; of the latest such, if `to` is 0. Returns
 * the copy's number. */
int rv_library_roll_back(RvStore *store, const char *name, int to, GError **error);

/* descriptions.c: if the owner has named a model, and it answers. */
gboolean rv_library_describe_target(RvStore *store, RvTarget *target, GError **error);
gboolean rv_library_describe_targets(RvStore *store, const RvWorkflow *workflow, GError **error);

/* secrets.c: gives the variables of a linked workflow, and of those it calls, their secrets. */
gboolean rv_library_fetch_secrets(RvStore *store, const RvWorkflow *workflow, GError **error);
gboolean rv_is_secret_column(const RvWorkflow *workflow, const char *column);

/* agents.c: the Windows agents that may connect. The roster has the server's `certificate` and
 * `key`, in PEM, and `agents`, by name; it is empty until the first is invited. */
json_t *rv_library_read_roster(RvStore *store, GError **error);
enum { RV_CODE_MINUTES = 10, RV_MOST_AGENTS = 1000 };
/* Returns the `name` as it is kept, and a pairing `code`. An agent of that name keeps working until
 * the code is used. Times are in seconds since 1970. */
json_t *rv_library_invite_agent(RvStore *store, const char *name, gint64 now, GError **error);
/* The name of the agent that this code, or this secret, is for; or NULL. Lent. */
const char *rv_roster_find_invited(json_t *roster, const char *code, gint64 now);
const char *rv_roster_find_paired(json_t *roster, const char *secret);
/* Spends the code, and returns the agent's secret. */
char *rv_library_pair_agent(RvStore *store, const char *code, gint64 now, GError **error);
gboolean rv_library_revoke_agent(RvStore *store, const char *name, GError **error);

/* broker.c: `rpav serve` answers under this local name, to a packet of one byte. */
char *rv_broker_name(void);
enum { RV_BROKER_TELL = 't', RV_BROKER_REREAD = 'r' };
/* Its `address` or its `problem`, and `statuses`, by name; an empty object if it is not running. */
json_t *rv_broker_ask(char question);
/* The broker's `address` or `problem`, and `agents`: each one's `name`, `status`, and when it was
 * `paired`, if it was. */
json_t *rv_library_list_agents(RvStore *store, GError **error);

/* rows.c: with the workflow's remembered encoding, unless `options` has one. */
RvSheet *rv_library_read_rows(RvStore *store, const char *name, const char *path,
                              RvSheetOptions options, gboolean remembers, GError **error);
gboolean rv_column_is_used(const RvWorkflow *workflow, const RvSheet *sheet, int column);

/* A GArray of guint: the indexes of the batch's rows that have the values of a demonstration's, and
 * so may have been entered by hand. Each line that was shown accounts for one at most. */
GArray *rv_library_find_shown_rows(RvStore *store, const RvBatch *batch, GError **error);

/* exceptions.c */
enum { RV_SHORT_ID = 8 }; /* of its 32 digits, which tell a night's exceptions apart */

typedef enum { RV_SAVED, RV_NOT_SAVED, RV_RETRY, RV_DROP, RV_LEAVE } RvDecision;

/* RvException, without the rows that a run is entering. */
GArray *rv_library_list_exceptions(RvStore *store, const char *name, GError **error);
json_t *rv_exception_to_json(const RvException *exception, const RvWorkflow *workflow);
/* The position of the one whose id starts so, if it can take that decision; or -1. */
int rv_exceptions_find(const GArray *exceptions, const char *id, RvDecision decision,
                       GError **error);
/* For any decision but RV_LEAVE. Returns what became of it, in words; or NULL. A retry is then the
 * caller's to run. */
const char *rv_library_settle(RvStore *store, const char *name, const RvException *exception,
                              RvDecision decision, GError **error);

/* For its open ruling: the row's next try goes by `choice`. `key`, unless NULL, is that of the
 * ruling that the person saw. */
gboolean rv_library_approve(RvStore *store, const char *name, RvException *exception,
                            const char *choice, const char *key, GError **error);

/* offers.c: heals that worked, for a person to make a new version of. */
/* Keeps those of a row that is done, and sets *has_kept if there are any. */
gboolean rv_library_keep_offers(RvStore *store, const RvWorkflow *workflow, int version,
                                const RvOutcome *outcome, gboolean *has_kept, GError **error);
/* A JSON array of those that the workflow lacks, each with its `step`, and in `words`. */
json_t *rv_library_list_offers(RvStore *store, const RvWorkflow *workflow, GError **error);
/* Returns the new version's number. */
int rv_library_accept_offers(RvStore *store, RvWorkflow *workflow, GError **error);
