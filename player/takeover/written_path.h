// A path as LR2 or beatoraja wrote it into its configuration, mostly on Windows, and where that is
// now: the program's folder may have moved, or its disks may be seen from another system.
#pragma once

#include <glib.h>
#include <stdbool.h>

// `root` is the program's folder, absolute. `kind` is G_FILE_TEST_IS_DIR or G_FILE_TEST_IS_REGULAR.
// Tries, in this order and in any letter case:
//
//   songs\pack             from `root`
//   D:\bms                 as it is, on Windows
//                          on a drive of that letter beside `root`: Wine's, /mnt/d, drive_d
//   C:\Games\LR2\songs     from `root`, if that is called LR2
//   D:\bms                 under each folder above `root`, which finds the top of its own disk
//                          on the other disks that are mounted beside that one, if only one has it
char *written_path_find(const char *root, const char *written, GFileTest kind, GError **error);
