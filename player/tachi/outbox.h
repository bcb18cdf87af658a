// Sending plays to an account, and seeing what became of them. Every call blocks.
//
// A play leaves the queue only once the server has said what it made of it. So after a crash or a
// lost answer it is sent again, which Tachi passes over as a repeat.
#pragma once

#include "db/tachi_queue.h"
#include "tachi/account.h"

#include <stdatomic.h>

// To be shown wherever sending is turned on. Marked for translation.
extern const char *const TACHI_OPERATORS_NOTE;

// Plays from now on are sent, or no longer. Those that wait when it goes off wait on.
bool tachi_outbox_set_sending(const TachiAccount *account, bool is_on, GError **error);
// Turns it off for an account that was not linked until now, taking no play from the meantime.
bool tachi_outbox_reset(const TachiAccount *account, GError **error);

typedef struct {
    bool is_sending;
    bool is_key_refused; // nothing is sent until a key is linked again
    char *problem;       // why the last try failed, or NULL
    GPtrArray *waiting;  // QueuedPlays, also those that the server is importing
    GPtrArray *returned; // those on an unknown chart, and then the refused ones
} TachiOutbox;

TachiOutbox *tachi_outbox_read(const TachiAccount *account, GError **error);
void tachi_outbox_free(TachiOutbox *outbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TachiOutbox, tachi_outbox_free)

// For the play with this uid, or with NULL for all. The first has a returned one wait again; the
// second takes a waiting or returned one off the list for good.
bool tachi_outbox_retry(const TachiAccount *account, const char *uid, GError **error);
bool tachi_outbox_discard(const TachiAccount *account, const char *uid, GError **error);

typedef enum {
    SENDING_IDLE,        // it is off, or nothing waits
    SENDING_GOES_ON,     // take the next step after `wait_s`
    SENDING_FAILED,      // try again later, and no sooner than `wait_s`
    SENDING_KEY_REFUSED, // it takes the player to go on
} SendingState;

typedef struct {
    SendingState state;
    int64_t wait_s;
    int sent, unknown, refused; // the plays that this step gave each of those fates
} SendingStep;

typedef struct {
    int64_t now;                  // Unix seconds
    bool is_asked_for;            // by the player, just now
    const atomic_bool *cancelled; // may be NULL
} SendingOptions;

// Makes one request at most: sends a batch, or asks what became of one. Of all processes, one at a
// time does. The last two states set `error`.
SendingStep tachi_outbox_step(const TachiAccount *account, SendingOptions options, GError **error);
