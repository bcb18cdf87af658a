// A set of sounds in memory, one per slot, at one sample rate and speed.
//
// It loads on every core in the background; poll it from the frame loop or wait
// for it. Slots that name one file share its samples. Once ready it never
// changes. A Speaker keeps a reference while any of its sounds plays, so its
// owner may drop it at any time.
#pragma once

#include "audio/sample.h"
#include "audio/sound.h"

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct SoundBank SoundBank;

// What one slot plays. With only `path` set, it is the whole file.
typedef struct {
    const char *path; // NULL leaves the slot silent
    double start_s;
    double end_s; // 0 or INFINITY: to the end of the file
} SoundSource;

// Starts loading and returns at once. `sources` is copied.
SoundBank *sound_bank_load(const SoundSource *sources, size_t count, SampleFormat format);

// A ready bank whose slot 0 plays `sample`, which it takes over.
SoundBank *sound_bank_from_sample(Sample *sample);

SoundBank *sound_bank_ref(SoundBank *bank);

// Dropping the last reference cancels any loading.
void sound_bank_unref(SoundBank *bank);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SoundBank, sound_bank_unref)

// From 0 to 1.
double sound_bank_progress(const SoundBank *bank);

bool sound_bank_is_ready(const SoundBank *bank);

// Blocks until the bank is ready.
void sound_bank_wait(SoundBank *bank);

// Makes the bank ready within moments, with what was not yet loaded left silent.
// Any thread may call it.
void sound_bank_cancel(SoundBank *bank);

SampleFormat sound_bank_format(const SoundBank *bank);
size_t sound_bank_slot_count(const SoundBank *bank);

// NULL if the slot is silent or out of range, or the bank is not ready.
const Sound *sound_bank_sound(const SoundBank *bank, size_t slot);

// How long the slot sounds, in song time: the bank's speed does not change it.
double sound_bank_duration_s(const SoundBank *bank, size_t slot);

// Why the slot's file could not be loaded, without its name; otherwise NULL.
const char *sound_bank_failure(const SoundBank *bank, size_t slot);

// The memory that its samples take.
size_t sound_bank_bytes(const SoundBank *bank);

// Counts the cues and voices that point into the bank. For the Speaker's use.
atomic_int *sound_bank_users(SoundBank *bank);
