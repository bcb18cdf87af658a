// Tachi while the game runs: sends what waits, and has the ranking of the chart that is being
// looked at. No call waits for a file or the server, and with no account linked none is contacted.
#pragma once

#include "base/modes.h"
#include "history/ranking.h"

#include <glib.h>
#include <stdint.h>

typedef struct TachiService TachiService;

TachiService *tachi_service_new(void);
// Gives up on whatever is under way, within a moment.
void tachi_service_free(TachiService *service);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TachiService, tachi_service_free)

// Once a frame, but not during a song, in which nothing should begin. Any steady clock will do.
void tachi_service_update(TachiService *service, int64_t now_us);

// The account or the queue has changed: it looks at both now, whatever failed before.
void tachi_service_wake(TachiService *service);

// Grows whenever the account may have changed, or what waits to be sent.
int tachi_service_revision(const TachiService *service);

// What the player should be told, once; or NULL. Translated.
char *tachi_service_take_notice(TachiService *service);

// Call it in each frame that shows the chart's ranking; `sha256` is NULL for none. The server is
// asked once it has been the same chart for a moment, and until it answers, or if it fails to, the
// rows are the kept ones. They last until the next call on the service.
const Ranking *tachi_service_ranking(TachiService *service, const char *sha256, Mode mode);
