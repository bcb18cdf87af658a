// What has become of the plays that are meant for one Tachi account, in a file of its own.
//
// Nothing is queued when a play is saved. A live play in scores.db that this file has not heard of
// is waiting, so no crash can come between the two, and a rescued or restored play needs no care.
// Several processes may use the file at once.
#pragma once

#include "db/scores.h"

typedef struct TachiQueue TachiQueue;

// Creates the file, but not its folder.
TachiQueue *tachi_queue_open(const char *path, GError **error);
void tachi_queue_close(TachiQueue *queue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TachiQueue, tachi_queue_close)

// The numbers are stored.
typedef enum {
    FATE_LEFT_OUT = 0,
    FATE_WAITING = 1,
    FATE_IMPORTING = 2, // the server has it, and has yet to say what it made of it
    FATE_SENT = 3,
    FATE_UNKNOWN_CHART = 4, // the server keeps it for when it knows the chart
    FATE_REFUSED = 5,
} PlayFate;

typedef struct {
    PlayRecord *play; // without its blobs
    PlayFate fate;
    int tries;  // that failed by the server's fault
    char *note; // the server's words, or NULL
} QueuedPlay;

// How the talk with the server stands. Times are Unix seconds.
typedef struct {
    int batch_size;     // 0 for as many as may be
    int64_t held_until; // the server asked to be left alone
    char *import_id;    // of the plays that are FATE_IMPORTING
    int64_t import_began;
    int64_t refused_link; // names the key that the server has refused, or is 0
    char *problem;        // of the last try, or NULL
} TachiTalk;

void tachi_talk_clear(TachiTalk *talk);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TachiTalk, tachi_talk_clear)

bool tachi_queue_read(TachiQueue *queue, bool *is_sending, TachiTalk *talk, GError **error);

// In all that follows, `scores` is NULL for a player who has none.

// Turning it on leaves out every play so far, but for those that are waiting already.
bool tachi_queue_set_sending(TachiQueue *queue, ScoreDb *scores, bool is_on, GError **error);

// While sending is on, gives each new play its first fate. Imported plays are never new.
bool tachi_queue_take_new(TachiQueue *queue, ScoreDb *scores, bool (*takes)(const PlayRecord *play),
                          GError **error);

// The QueuedPlays with a fate from `first` to `last` that scores.db still has: by fate, and then
// the least tried and the oldest first.
GPtrArray *tachi_queue_list(TachiQueue *queue, ScoreDb *scores, PlayFate first, PlayFate last,
                            GError **error);

// Stores both as they now are, together. A play that was left out meanwhile stays so.
bool tachi_queue_write(TachiQueue *queue, const TachiTalk *talk, const GPtrArray *plays,
                       GError **error);

// Gives another fate to the play with this uid, or with NULL to all, where it is `from`.
bool tachi_queue_move(TachiQueue *queue, const char *uid, PlayFate from, PlayFate to,
                      GError **error);

// Counts a request that is about to be made, if fewer than `most` were in the last `span_s`.
// Otherwise `wait_s` says when one may be.
bool tachi_queue_take_turn(TachiQueue *queue, int64_t now, int most, int span_s, int64_t *wait_s,
                           GError **error);
