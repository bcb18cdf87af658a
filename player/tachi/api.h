// One call to the account's server, and the reading of a stranger's JSON that comes back.
#pragma once

#include "tachi/account.h"

#include <jansson.h>
#include <stdatomic.h>

enum {
    HTTP_OK = 200,
    HTTP_ACCEPTED = 202,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_SERVER_ERROR = 500,
    HTTP_NOT_IMPLEMENTED = 501,
};

typedef struct {
    const TachiAccount *account;
    const atomic_bool *cancelled; // may be NULL
    bool with_key;                // rankings are public, and are asked for without it
    bool is_asked_for;            // by the player, just now
    bool is_large;                // the answer may be a player's every best
    const json_t *posted;         // NULL for a GET
} TachiCall;

typedef struct {
    int status; // 0 if no whole answer came
    bool is_cancelled;
    int64_t retry_after_s; // 0 unless the server said
    // Whether it has the form of Tachi's, and is not a page from a proxy or a hotel's network.
    bool is_tachis;
    const json_t *body; // NULL unless it tells of success
    char *problem;      // what to tell the player if the answer is not the one hoped for

    json_t *document; // private
} TachiAnswer;

// The path starts at the server's root. It blocks.
TachiAnswer tachi_call(TachiCall call, const char *path_format, ...) G_GNUC_PRINTF(2, 3);
void tachi_answer_clear(TachiAnswer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TachiAnswer, tachi_answer_clear)

// Sets `error` to its problem, and returns false.
bool tachi_answer_fail(const TachiAnswer *answer, GError **error);
// The same for an answer that lacks what it should hold.
bool tachi_fail_malformed(GError **error);

// A string as one short line with no control character, and with `secret`, unless that is NULL,
// blotted out. NULL for anything but a string that has something to show.
char *tachi_text(const json_t *value, size_t most_characters, const char *secret);

// A member that is a whole number from 0 to INT32_MAX, or else SCORE_NONE.
int tachi_count(const json_t *object, const char *key);

// A user's name, or their number if they have none.
char *tachi_user_name(const json_t *user, int64_t id);

// A string as one step of a path. NULL for anything else, and for one that could not be an id.
char *tachi_path_step(const char *text);
