#include "platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <windows.h>

#include <sddl.h>

// So that nothing that we hold open keeps another program from saving or moving it.
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

// Virus scanners, indexers and cloud folders open each new file for a moment.
enum { PATIENCE_US = 2 * G_USEC_PER_SEC, RETRY_MS = 10 };

static const struct {
    DWORD code;
    int cause;
} CAUSES[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT},      {ERROR_PATH_NOT_FOUND, ENOENT},
    {ERROR_INVALID_NAME, ENOENT},        {ERROR_BAD_PATHNAME, ENOENT},
    {ERROR_INVALID_DRIVE, ENOENT},       {ERROR_NOT_READY, ENOENT},
    {ERROR_BAD_NETPATH, ENOENT},         {ERROR_BAD_NET_NAME, ENOENT},
    {ERROR_DIRECTORY, ENOTDIR},          {ERROR_ACCESS_DENIED, EACCES},
    {ERROR_WRITE_PROTECT, EROFS},        {ERROR_SHARING_VIOLATION, EBUSY},
    {ERROR_LOCK_VIOLATION, EBUSY},       {ERROR_USER_MAPPED_FILE, EBUSY},
    {ERROR_FILE_EXISTS, EEXIST},         {ERROR_ALREADY_EXISTS, EEXIST},
    {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},    {ERROR_NOT_SAME_DEVICE, EXDEV},
    {ERROR_DISK_FULL, ENOSPC},           {ERROR_HANDLE_DISK_FULL, ENOSPC},
    {ERROR_FILE_TOO_LARGE, EFBIG},       {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    {ERROR_TOO_MANY_OPEN_FILES, EMFILE}, {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
};

int platform_cause_of(int system_error) {
    for (size_t i = 0; i < G_N_ELEMENTS(CAUSES); i++)
        if (CAUSES[i].code == (DWORD)system_error)
            return CAUSES[i].cause;
    return system_error != ERROR_SUCCESS ? EIO : 0;
}

// Puts the system's last error in errno.
static bool fail(void) {
    int cause = platform_cause_of((int)GetLastError());
    errno = cause != 0 ? cause : EIO;
    return false;
}

// NULL, with the last error set, for bytes that are not UTF-8 and so name no file here.
static wchar_t *widen(const char *path) {
    wchar_t *wide = g_utf8_to_utf16(path, -1, NULL, NULL, NULL);
    SetLastError(wide != NULL ? ERROR_SUCCESS : ERROR_INVALID_NAME);
    return wide;
}

// NULL on failure. It opens folders too, but only with no access.
static HANDLE open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
    g_autofree wchar_t *wide = widen(path);
    int64_t end_us = g_get_monotonic_time() + PATIENCE_US;
    while (wide != NULL) {
        HANDLE handle = CreateFileW(wide, access, SHARE_ALL, NULL, creation,
                                    flags | (access == 0 ? FILE_FLAG_BACKUP_SEMANTICS : 0), NULL);
        if (handle != INVALID_HANDLE_VALUE)
            return handle;
        if (GetLastError() != ERROR_SHARING_VIOLATION || access == 0 ||
            g_get_monotonic_time() > end_us)
            break;
        Sleep(RETRY_MS);
    }
    fail();
    return NULL;
}

// ---- What a file is ----

static char *path_of(HANDLE handle) {
    DWORD size = GetFinalPathNameByHandleW(handle, NULL, 0, 0);
    g_autofree wchar_t *wide = g_new0(wchar_t, size + 1);
    if (size == 0 || GetFinalPathNameByHandleW(handle, wide, size + 1, 0) > size)
        return NULL;
    g_autofree char *path = g_utf16_to_utf8(wide, -1, NULL, NULL, NULL);
    if (path == NULL || !g_str_has_prefix(path, "\\\\?\\"))
        return NULL;
    const char *plain = path + strlen("\\\\?\\");
    return g_str_has_prefix(plain, "UNC\\") ? g_strconcat("\\", plain + strlen("UNC"), NULL)
                                            : g_strdup(plain);
}

char *platform_absolute_path(const char *path) {
    g_autofree wchar_t *wide = widen(*path != '\0' ? path : ".");
    DWORD size = wide != NULL ? GetFullPathNameW(wide, 0, NULL, NULL) : 0;
    g_autofree wchar_t *full = g_new0(wchar_t, size + 1);
    if (size == 0 || GetFullPathNameW(wide, size, full, NULL) >= size)
        return g_canonicalize_filename(path, NULL);
    g_autofree char *text = g_utf16_to_utf8(full, -1, NULL, NULL, NULL);
    char *absolute = g_canonicalize_filename(text != NULL ? text : path, NULL);
    absolute[0] = g_ascii_toupper(absolute[0]);
    return absolute;
}

// The system also gives each part its true case, and its long name for a short one.
char *platform_real_path(const char *path) {
    g_autofree char *absolute = platform_absolute_path(path);
    HANDLE handle = open_handle(absolute, 0, OPEN_EXISTING, 0);
    char *real = handle != NULL && GetFileType(handle) == FILE_TYPE_DISK ? path_of(handle) : NULL;
    if (handle != NULL)
        CloseHandle(handle);
    const char *below_root = g_path_skip_root(absolute);
    if (real != NULL || below_root == NULL || *below_root == '\0')
        return real != NULL ? real : g_steal_pointer(&absolute);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *real_folder = platform_real_path(folder);
    g_autofree char *name = g_path_get_basename(absolute);
    return g_build_filename(real_folder, name, NULL);
}

// Other kinds of reparse point, such as a file in a cloud folder, are what they seem.
static PlatformFileKind kind_of(DWORD attributes, DWORD reparse_tag) {
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate(reparse_tag))
        return PLATFORM_FILE_LINK;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PLATFORM_FILE_FOLDER : PLATFORM_FILE_REGULAR;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static int64_t unix_time_ns(FILETIME time) {
    const uint64_t ticks_before_1970 = 116444736000000000, tick_ns = 100;
    return (int64_t)((joined(time.dwHighDateTime, time.dwLowDateTime) - ticks_before_1970) *
                     tick_ns);
}

static uint64_t hash_of(const char *text) {
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_autofree char *digits = g_compute_checksum_for_string(G_CHECKSUM_MD5, folded, -1);
    digits[2 * sizeof(uint64_t)] = '\0';
    return g_ascii_strtoull(digits, NULL, 16);
}

static bool describe(HANDLE handle, const char *path, PlatformFileInfo *info) {
    *info = (PlatformFileInfo){.kind = PLATFORM_FILE_SPECIAL};
    if (GetFileType(handle) != FILE_TYPE_DISK)
        return true;
    BY_HANDLE_FILE_INFORMATION file;
    if (!GetFileInformationByHandle(handle, &file))
        return fail();
    FILE_ATTRIBUTE_TAG_INFO tag = {0};
    if (file.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT)
        GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag);
    *info = (PlatformFileInfo){
        .kind = kind_of(file.dwFileAttributes, tag.ReparseTag),
        .size = (int64_t)joined(file.nFileSizeHigh, file.nFileSizeLow),
        .modified_ns = unix_time_ns(file.ftLastWriteTime),
        .disk = file.dwVolumeSerialNumber,
        .number = joined(file.nFileIndexHigh, file.nFileIndexLow),
        .name_count = file.nNumberOfLinks,
    };
    if (info->number == 0 || info->number == UINT64_MAX) { // some network drives number no files
        g_autofree char *real = path_of(handle);
        info->number = hash_of(real != NULL ? real : path);
    }
    return true;
}

static bool read_info(const char *path, DWORD flags, PlatformFileInfo *info) {
    HANDLE handle = open_handle(path, 0, OPEN_EXISTING, flags);
    if (handle == NULL)
        return false;
    bool is_known = describe(handle, path, info);
    CloseHandle(handle);
    return is_known;
}

bool platform_file_info(const char *path, PlatformFileInfo *info) {
    return read_info(path, 0, info);
}

bool platform_link_info(const char *path, PlatformFileInfo *info) {
    return read_info(path, FILE_FLAG_OPEN_REPARSE_POINT, info);
}

static bool has_attribute(const char *path, DWORD attribute) {
    g_autofree wchar_t *wide = widen(path);
    DWORD attributes = wide != NULL ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

bool platform_ignores_case(void) {
    return true;
}

bool platform_is_hidden(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    return *name == '.' || has_attribute(path, FILE_ATTRIBUTE_HIDDEN);
}

// Each user has temporary folders of their own here.
bool platform_is_own_folder(const char *path) {
    PlatformFileInfo info;
    return platform_link_info(path, &info) && info.kind == PLATFORM_FILE_FOLDER;
}

bool platform_is_out_of_room(int cause) {
    return cause == ENOSPC || cause == EFBIG;
}

// It asks no drive whether it is ready, which may take a network drive many seconds.
GStrv platform_drives(void) {
    g_autoptr(GStrvBuilder) drives = g_strv_builder_new();
    char root[] = "A:\\";
    for (DWORD present = GetLogicalDrives(); present != 0; present >>= 1, root[0]++)
        if (present & 1)
            g_strv_builder_add(drives, root);
    return g_strv_builder_end(drives);
}

static int compare_paths(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

// Not FindFirstFile(), which matches short names too, so that *.bms would take in a .bmson.
GStrv platform_expand_wildcards(const char *argument) {
    const char *name = argument + strlen(argument);
    while (name > argument && !G_IS_DIR_SEPARATOR(name[-1]))
        name--;
    g_autofree char *folder = g_strndup(argument, (size_t)(name - argument));
    bool is_pattern = strpbrk(name, "*?") != NULL && g_utf8_validate(name, -1, NULL);
    g_autofree char *pattern = is_pattern ? g_utf8_strdown(name, -1) : NULL;
    g_autoptr(GDir) listing = is_pattern ? g_dir_open(*folder ? folder : ".", 0, NULL) : NULL;

    GPtrArray *paths = g_ptr_array_new();
    for (const char *entry; listing != NULL && (entry = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *lower = g_utf8_strdown(entry, -1);
        if (g_pattern_match_simple(pattern, lower))
            g_ptr_array_add(paths, g_strconcat(folder, entry, NULL));
    }
    if (paths->len == 0)
        g_ptr_array_add(paths, g_strdup(argument));
    g_ptr_array_sort(paths, compare_paths);
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(paths, FALSE);
}

// ---- Reading and writing ----

static FILE *as_file(HANDLE handle, const char *mode) {
    if (handle == NULL)
        return NULL;
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    FILE *file = descriptor >= 0 ? _fdopen(descriptor, mode) : NULL;
    if (file != NULL) {
        (void)setvbuf(file, NULL, _IONBF, 0);
        return file;
    }
    if (descriptor >= 0)
        _close(descriptor);
    else
        CloseHandle(handle);
    errno = EMFILE;
    return NULL;
}

static HANDLE handle_of(FILE *file) {
    return (HANDLE)_get_osfhandle(_fileno(file));
}

int platform_file_descriptor(FILE *file) {
    return _fileno(file);
}

FILE *platform_open_to_read(const char *path) {
    return as_file(open_handle(path, GENERIC_READ, OPEN_EXISTING, 0), "rb");
}

// NUL, CON and named pipes all lie there. Asking one what it is would use up a pipe's connection.
bool platform_is_stream(const char *path) {
    g_autofree wchar_t *wide = widen(path);
    wchar_t full[MAX_PATH] = {0};
    if (wide != NULL)
        GetFullPathNameW(wide, MAX_PATH, full, NULL);
    return wcsncmp(full, L"\\\\.\\", 4) == 0 && full[5] != L':';
}

FILE *platform_open_stream(const char *path) {
    return as_file(open_handle(path, GENERIC_WRITE, OPEN_EXISTING, 0), "wb");
}

// Its permissions are its folder's, as the target's nearly always are.
FILE *platform_open_draft(const char *target, const char *spare) {
    if (!has_attribute(target, FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY))
        return as_file(open_handle(spare, GENERIC_WRITE, CREATE_NEW, 0), "wb");
    errno = has_attribute(target, FILE_ATTRIBUTE_DIRECTORY) ? EISDIR : EACCES;
    return NULL;
}

// A list that inherits nothing from the folder, and names this user alone. Free with LocalFree().
static PSECURITY_DESCRIPTOR private_descriptor(void) {
    HANDLE token = NULL;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))
        return NULL;
    DWORD size = sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE;
    g_autofree TOKEN_USER *user = g_malloc(size);
    char *sid = NULL;
    PSECURITY_DESCRIPTOR descriptor = NULL;
    if (GetTokenInformation(token, TokenUser, user, size, &size) &&
        ConvertSidToStringSidA(user->User.Sid, &sid)) {
        g_autofree char *text = g_strdup_printf("D:P(A;;FA;;;%s)", sid);
        ConvertStringSecurityDescriptorToSecurityDescriptorA(text, SDDL_REVISION_1, &descriptor,
                                                             NULL);
        LocalFree(sid);
    }
    CloseHandle(token);
    return descriptor;
}

FILE *platform_open_private_draft(const char *spare) {
    SECURITY_ATTRIBUTES security = {sizeof security, private_descriptor(), FALSE};
    g_autofree wchar_t *wide = widen(spare);
    HANDLE handle = INVALID_HANDLE_VALUE;
    if (security.lpSecurityDescriptor != NULL && wide != NULL)
        handle = CreateFileW(wide, GENERIC_WRITE, SHARE_ALL, &security, CREATE_NEW, 0, NULL);
    bool is_open = handle != INVALID_HANDLE_VALUE || fail();
    LocalFree(security.lpSecurityDescriptor);
    return is_open ? as_file(handle, "wb") : NULL;
}

bool platform_commit_draft(FILE *draft, const char *target, const char *spare) {
    return (FlushFileBuffers(handle_of(draft)) || fail()) && platform_rename(spare, target);
}

// A file that is open, or a folder with one in it, is refused as if for lack of permission.
static bool is_in_use(const char *path) {
    g_autofree wchar_t *wide = widen(path);
    HANDLE handle = CreateFileW(wide, DELETE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(handle);
    return false;
}

bool platform_rename(const char *from, const char *to) {
    g_autofree wchar_t *wide_from = widen(from), *wide_to = widen(to);
    if (wide_from == NULL || wide_to == NULL) {
        errno = EINVAL;
        return false;
    }
    // As on other systems, a folder may take the place of an empty one, and nothing else may.
    if (has_attribute(to, FILE_ATTRIBUTE_DIRECTORY) &&
        !(has_attribute(from, FILE_ATTRIBUTE_DIRECTORY) && RemoveDirectoryW(wide_to))) {
        errno = EEXIST;
        return false;
    }
    int64_t end_us = g_get_monotonic_time() + PATIENCE_US;
    while (!MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING)) {
        fail();
        if (errno != EACCES && errno != EBUSY)
            return false;
        if (g_get_monotonic_time() > end_us) {
            int cause = errno;
            errno = is_in_use(to) ? EBUSY : cause;
            return false;
        }
        Sleep(RETRY_MS);
    }
    return true;
}

bool platform_overwrite_file(const char *path, const void *bytes, size_t size) {
    HANDLE handle = open_handle(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    if (handle == NULL)
        return false;
    LARGE_INTEGER before = {0};
    FILE_ALLOCATION_INFO room = {.AllocationSize.QuadPart = (LONGLONG)size};
    bool has_room = (GetFileSizeEx(handle, &before) && before.QuadPart >= (LONGLONG)size) ||
                    SetFileInformationByHandle(handle, FileAllocationInfo, &room, sizeof room) ||
                    GetLastError() != ERROR_DISK_FULL;
    DWORD written = 0;
    bool is_written = (has_room && WriteFile(handle, bytes, (DWORD)size, &written, NULL) &&
                       written == size && SetEndOfFile(handle) && FlushFileBuffers(handle)) ||
                      fail();
    CloseHandle(handle);
    return is_written;
}

bool platform_hard_link(const char *from, const char *to) {
    g_autofree wchar_t *wide_from = widen(from), *wide_to = widen(to);
    return (wide_from != NULL && wide_to != NULL && CreateHardLinkW(wide_to, wide_from, NULL)) ||
           fail();
}

// A copy from a disc would stay read-only, and could then be neither replaced nor removed.
bool platform_copy_file(const char *from, const char *to) {
    g_autofree wchar_t *wide_from = widen(from), *wide_to = widen(to);
    if (wide_from == NULL || wide_to == NULL || !CopyFileW(wide_from, wide_to, TRUE))
        return fail();
    SetFileAttributesW(wide_to, FILE_ATTRIBUTE_NORMAL);
    return true;
}

// ---- Locks: a PlatformLock is a named event, which exists for as long as it is held ----

static PlatformLock *take_lock(const char *path, bool waits) {
    g_autofree char *real = platform_real_path(path);
    g_autofree char *name =
        g_strdup_printf("Global\\beatfall-%" G_GINT64_MODIFIER "x", hash_of(real));
    for (;; Sleep(RETRY_MS)) {
        HANDLE event = CreateEventA(NULL, FALSE, FALSE, name);
        DWORD code = GetLastError();
        if (event != NULL && code != ERROR_ALREADY_EXISTS)
            return event;
        if (event != NULL)
            CloseHandle(event);
        bool is_held = event != NULL || code == ERROR_ACCESS_DENIED; // by another user
        if (!is_held || !waits) {
            errno = is_held ? EBUSY : EIO;
            return NULL;
        }
    }
}

PlatformLock *platform_try_lock_file(const char *path) {
    return take_lock(path, false);
}

PlatformLock *platform_lock_folder(const char *path, bool waits) {
    PlatformFileInfo info;
    return platform_file_info(path, &info) ? take_lock(path, waits) : NULL;
}

void platform_unlock(PlatformLock *lock) {
    if (lock != NULL)
        CloseHandle(lock);
}

// ---- Listing a folder ----

struct PlatformFolder {
    char *path;
    HANDLE search;
    WIN32_FIND_DATAW entry;
    bool has_entry; // one that has not been passed on yet
    char *name;
};

PlatformFolder *platform_folder_open(const char *path) {
    g_autofree char *pattern = g_build_filename(path, "*", NULL);
    g_autofree wchar_t *wide = widen(pattern);
    PlatformFolder folder = {.search = INVALID_HANDLE_VALUE};
    if (wide != NULL)
        folder.search = FindFirstFileExW(wide, FindExInfoBasic, &folder.entry,
                                         FindExSearchNameMatch, NULL, FIND_FIRST_EX_LARGE_FETCH);
    folder.has_entry = folder.search != INVALID_HANDLE_VALUE;
    // An empty drive has not even a "." to find.
    if (!folder.has_entry && GetLastError() != ERROR_FILE_NOT_FOUND) {
        fail();
        return NULL;
    }
    folder.path = g_strdup(path);
    return g_memdup2(&folder, sizeof folder);
}

void platform_folder_close(PlatformFolder *folder) {
    if (folder->search != INVALID_HANDLE_VALUE)
        FindClose(folder->search);
    g_free(folder->name);
    g_free(folder->path);
    g_free(folder);
}

const char *platform_folder_next(PlatformFolder *folder, PlatformFileKind *kind) {
    while (folder->search != INVALID_HANDLE_VALUE) {
        if (!folder->has_entry && !FindNextFileW(folder->search, &folder->entry)) {
            if (GetLastError() == ERROR_NO_MORE_FILES)
                break;
            fail();
            return NULL;
        }
        folder->has_entry = false;
        g_free(folder->name);
        folder->name = g_utf16_to_utf8(folder->entry.cFileName, -1, NULL, NULL, NULL);
        if (folder->name == NULL || g_str_equal(folder->name, ".") ||
            g_str_equal(folder->name, ".."))
            continue;
        *kind = kind_of(folder->entry.dwFileAttributes, folder->entry.dwReserved0);
        return folder->name;
    }
    errno = 0;
    return NULL;
}

bool platform_folder_info(PlatformFolder *folder, const char *name, PlatformFileInfo *info) {
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    return platform_file_info(path, info);
}
