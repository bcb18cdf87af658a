// A Tachi user's every best, kept as a rival's.
#pragma once

#include "db/scores.h"
#include "tachi/account.h"

#include <jansson.h>
#include <stdatomic.h>

// What stands before USER wherever a rival's source is named.
#define TACHI_RIVAL_PREFIX "tachi:"

// Adds `user` of the account's server, a name or a number, as the rival `name`, or renews their
// bests, which it counts. It blocks; `cancelled` may be NULL.
bool tachi_rival_add(const TachiAccount *account, const char *user, const char *name,
                     const atomic_bool *cancelled, size_t *count, GError **error);

// Appends the RivalBests in the body of one answer. Their hashes are kept in `strings`. False if it
// is not what it should be.
bool tachi_bests_read(const json_t *body, GArray *bests, GStringChunk *strings);
