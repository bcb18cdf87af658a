// A player with an account on a server of the test's own.
#pragma once

#include "support/support.h"
#include "support/tachi_server.h"
#include "tachi/link.h"
#include "tachi/outbox.h"

#define IMPORT "/ir/direct-manual/import"
#define FAILURE(words) "{'success':false,'description':'" words "'}"
#define SUCCESS(body) "{'success':true,'description':'','body':" body "}"

typedef struct {
    TachiServer *server;
    TachiAccount *account;
    int64_t now; // the clock that sending goes by
} Player;

// These suit g_test_add(). The player is linked, and sending is on.
void player_start(Player *player, gconstpointer unused);
void player_stop(Player *player, gconstpointer unused);
#define add_player_test(path, test) g_test_add(path, Player, NULL, player_start, test, player_stop)

void player_link(Player *player, const TachiServer *server, const char *key);

// The SHA-256 of the chart with this number. It lasts as long as the program.
const char *chart_hash(int number);
// A play that Tachi takes, on the chart with the number of its EX score.
PlayRecord live_play(int ex_score);
int64_t save(PlayRecord play);

SendingStep player_step(Player *player);
// Steps, moving the clock as it is asked to, until there is no going on.
SendingState player_send(Player *player);
// The queue as "waiting:200 refused:102 unknown:101". It lasts as long as the program.
const char *player_queue(const Player *player);

// The program, with `input` on its standard input and both outputs piped.
GSubprocess *start_program(const char *input, const char *const *arguments);
