// What the menus sound like: a short sound for each thing that the player does, a tune for each
// verdict, and the song list's music. The files have the names of beatoraja's and LR2's sound sets.
#pragma once

#include "audio/speaker.h"
#include "base/diagnostics.h"

// In a skin's folder.
#define MENU_SOUNDS_FOLDER "menu-sounds"
// In the data folder, with a folder for each set.
#define MENU_SOUND_SETS_FOLDER "sounds"

// Of several in one frame, the one that is latest here is heard.
typedef enum {
    MENU_SOUND_NONE,
    MENU_SOUND_MOVE,
    MENU_SOUND_CHANGE,
    MENU_SOUND_CHOOSE,
    MENU_SOUND_BACK,
    MENU_SOUND_SCREENSHOT,
    MENU_SOUND_DECIDE, // the tunes start here
    MENU_SOUND_CLEAR,
    MENU_SOUND_FAIL,
    MENU_SOUND_COURSE_CLEAR,
    MENU_SOUND_COURSE_FAIL,
    MENU_SOUND_COUNT,
} MenuSound;

typedef struct MenuSounds MenuSounds;

// Borrows `speaker`.
MenuSounds *menu_sounds_new(Speaker *speaker);
void menu_sounds_free(MenuSounds *sounds);

// Each sound is taken from the first of `folders` that has it. They end with NULL. A folder of sets
// stands for one of them.
void menu_sounds_use(MenuSounds *sounds, const char *const *folders);

// These two ask the next update for something. The music fades out unless it is asked for again.
void menu_sounds_play(MenuSounds *sounds, MenuSound sound);
void menu_sounds_play_music(MenuSounds *sounds);

// From 0 to 1. What is at 0 is not even loaded.
typedef struct {
    double sounds, music;
} MenuVolumes;

// Call one of these in each frame. Loading is done in the background.
void menu_sounds_update(MenuSounds *sounds, MenuVolumes volumes);
void menu_sounds_silence(MenuSounds *sounds);

// Folders and files that could not be read. The caller may clear the list.
Diagnostics *menu_sounds_problems(MenuSounds *sounds);
