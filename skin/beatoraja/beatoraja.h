// A skin of beatoraja's, run as it is. skin/skin.h is the way in, and says what these do.
//
//   sandbox       the Lua state and its limits      pack, storage, script_files   its files
//   header        what the player chooses           properties, modules           the game, by id
//   layout        destinations and their objects    drawing                       the draw list
#pragma once

#include "skin/skin.h"

typedef struct BeatorajaSkin BeatorajaSkin;

BeatorajaSkin *beatoraja_skin_load(const char *path, const SkinSetup *setup,
                                   Diagnostics *diagnostics);
void beatoraja_skin_free(BeatorajaSkin *skin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BeatorajaSkin, beatoraja_skin_free)

// `place` is a pack's folder, or a skin in it.
char *beatoraja_skin_find(const char *place, const SkinScene *scene, Mode mode,
                          const SkinSetup *setup);
// Builds it with each label of each option, and calls each function that gives a value.
BeatorajaSkin *beatoraja_skin_check(const char *path, const SkinSetup *setup,
                                    Diagnostics *diagnostics);

const SkinInfo *beatoraja_skin_info(const BeatorajaSkin *skin);
bool beatoraja_skin_prepare(BeatorajaSkin *skin, const SkinState *state);
bool beatoraja_skin_start(BeatorajaSkin *skin, const SkinState *state);
// `visit` may be NULL.
void beatoraja_skin_draw(BeatorajaSkin *skin, const SkinState *state, DrawList *list,
                         void (*visit)(void *data, const SkinElementView *view), void *data);
// `state` has one note in each lane.
void beatoraja_skin_find_notes(BeatorajaSkin *skin, const SkinState *state, DrawRect *boxes);
bool beatoraja_skin_has_failed(const BeatorajaSkin *skin);
Diagnostics *beatoraja_skin_problems(BeatorajaSkin *skin);
bool beatoraja_skin_can_show(const BeatorajaSkin *skin, const SkinState *state);

bool beatoraja_skin_hit(const BeatorajaSkin *skin, DrawPoint point, SkinHit *hit);
bool beatoraja_skin_press(BeatorajaSkin *skin, DrawPoint point, SkinPress press);
bool beatoraja_skin_take_hit(BeatorajaSkin *skin, SkinHit *hit);
