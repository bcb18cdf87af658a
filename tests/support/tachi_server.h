// A Tachi server on the loopback interface, written from its reference. It has the users Me (7),
// whose key is TACHI_KEY, Other (8), whose key is TACHI_OTHER_KEY, and Rival (500), who is Me's.
// It knows every 7-key chart, on which 120 more users have scores from 1000 down in steps of 5,
// and Rival has 3.
#pragma once

#include <gio/gio.h>
#include <jansson.h>
#include <stdbool.h>

#define TACHI_KEY "5ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2"
#define TACHI_OTHER_KEY "07be207be207be207be207be207be207be207be2"

// As an answer: the connection stays open and silent, or is closed at once.
#define TACHI_HANG "hang"
#define TACHI_DROP "drop"

typedef struct TachiServer TachiServer;

TachiServer *tachi_server_new(void);
void tachi_server_free(TachiServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TachiServer, tachi_server_free)

const char *tachi_server_url(const TachiServer *server);

// The next request with `part` in its path gets this answer in place of the usual one. `status` may
// be followed by header lines, and an apostrophe in `body` stands for a quotation mark.
void tachi_server_script(TachiServer *server, const char *part, const char *status,
                         const char *body);

typedef enum {
    TACHI_PLAIN,
    TACHI_WITH_WORKERS, // an import is 202, and is ongoing when first polled
    TACHI_OFFLINE,      // every connection is dropped
    TACHI_REVOKED,      // no key is known
} TachiMood;

void tachi_server_set_mood(TachiServer *server, TachiMood mood);

// A score with one of these EX scores meets that trouble.
enum {
    TACHI_EX_ORPHAN = 101,   // the error names its chart
    TACHI_EX_INVALID = 102,  // the error names nothing
    TACHI_EX_INTERNAL = 103, // likewise, but only the first time
    TACHI_EX_SCHEMA = 104,   // 400 for the whole document
    TACHI_EX_CRASH = 105,    // 500 for the whole document
};

// How many requests so far have had `text` anywhere in them.
int tachi_server_count(TachiServer *server, const char *text);
// Waits for the first.
void tachi_server_await(TachiServer *server, const char *text);
// How many different scores it has taken.
int tachi_server_scores(TachiServer *server);
