// Takes an attempt's keys to the judge, and the sounds that they strike to the song player. Keys
// known ahead are judged once beforehand, so that each of their sounds starts on its exact frame;
// only a live key's sound waits for the next buffer.
#pragma once

#include "play/play_request.h"
#include "play/sound/song_player.h"
#include "rules/judge.h"

typedef struct KeyFeed KeyFeed;

// Borrows all three.
KeyFeed *key_feed_new(const PlayRequest *request, Judge *judge, SongPlayer *player);
void key_feed_free(KeyFeed *feed);

void key_feed_live(KeyFeed *feed, KeyEvent event);

// Brings the judge up to `time_us`.
void key_feed_advance(KeyFeed *feed, int64_t time_us);

// Schedules the sounds known ahead that start by `until_us`.
void key_feed_schedule(KeyFeed *feed, int64_t until_us);
