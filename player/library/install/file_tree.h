// Whole folders of regular files: listing, removing and comparing them. No link is followed.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    GPtrArray *files; // relative to the folder, sorted
    uint64_t bytes;
    size_t skipped_count; // links, pipes and devices
} FileTree;

// Stops once the files have more than `most_bytes`, with `bytes` above that.
bool file_tree_list(FileTree *tree, const char *folder, uint64_t most_bytes, GError **error);

void file_tree_clear(FileTree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileTree, file_tree_clear)

// The innermost folder that holds every file; NULL if that is the listed one.
char *file_tree_wrapper(const FileTree *tree);

void file_tree_remove(const char *path);

// Whether anything has that name, even a link to nowhere.
bool file_tree_is_taken(const char *path);

// Whether both are regular files with the same bytes.
bool file_tree_files_match(const char *path, const char *other);

// Makes the folders above `path`.
bool file_tree_make_parents(const char *path, GError **error);

// The room on the disk that holds `folder`.
uint64_t file_tree_free_bytes(const char *folder);

// "a", then "a (2)" and so on.
char *file_tree_numbered(const char *name, int number);

// Gives a regular file a second name that is not taken or, where the disk cannot, copies it there.
// No half-written file ever has that name.
bool file_tree_share_file(const char *from, const char *to, GError **error);

// Copies a regular file to a name that is not taken, or leaves nothing there.
bool file_tree_copy_file(const char *from, const char *to, GError **error);
