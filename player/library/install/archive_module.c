#include "archive_module.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <gmodule.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK_BYTES = 1 << 16 };

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

typedef struct {
    Extraction *extraction;
    Archive *archive;
    uint64_t bytes;
    size_t entries;
} Pass;

static char *describe_failure(Archive *archive) {
    const char *cause = archive_error_string(archive);
    g_autofree char *lower = g_ascii_strdown(cause != NULL ? cause : "", -1);
    if (strstr(lower, "solid") != NULL)
        return g_strdup("a solid RAR4 archive cannot be read; unpack it and install the folder");
    if (strstr(lower, "encrypt") != NULL || strstr(lower, "passphrase") != NULL)
        return g_strdup("the archive needs a password; unpack it and install the folder");
    if (strstr(lower, "unrecognized") != NULL)
        return g_strdup("not a zip, rar, 7z, lzh or tar archive, or only part of one");
    if (strstr(lower, "unsupported") != NULL || strstr(lower, "not support") != NULL ||
        strstr(lower, "unknown codec") != NULL)
        return g_strdup("Beatfall cannot read this archive's kind of compression; unpack it and "
                        "install the folder");
    g_autofree char *valid =
        g_utf8_make_valid(cause != NULL ? cause : "it is damaged, or a part is missing", -1);
    return g_strdup_printf("the archive cannot be read whole (%s); if another program opens it, "
                           "unpack it and install the folder",
                           g_strstrip(valid));
}

// Formats and filters are named one by one: "all" includes some that run other programs. A zip is
// read from its directory, or one that was cut short would pass for whole.
static Archive *new_reader(void) {
    Archive *archive = archive_read_new();
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_lha(archive);
    archive_read_support_format_tar(archive);
    // An lzh has no Unicode names, and libarchive refuses those that it cannot convert.
    archive_read_set_format_option(archive, "lha", "hdrcharset", "CP932");
    // Where libarchive was built without one of these libraries, its filter runs a program too.
    if (archive_zlib_version() != NULL)
        archive_read_support_filter_gzip(archive);
    if (archive_bzlib_version() != NULL)
        archive_read_support_filter_bzip2(archive);
    if (archive_liblzma_version() != NULL)
        archive_read_support_filter_xz(archive);
    return archive;
}

static char *count_bytes(Pass *pass, uint64_t bytes) {
    Extraction *extraction = pass->extraction;
    extraction->is_over_limit = bytes > extraction->most_bytes - pass->bytes;
    if (extraction->is_over_limit)
        return g_strdup_printf("the archive unpacks to more than the limit of %" G_GUINT64_FORMAT
                               " MB",
                               extraction->most_bytes >> 20);
    pass->bytes += bytes;
    return extraction->cancelled != NULL && *extraction->cancelled ? g_strdup("cancelled") : NULL;
}

static char *measure_entry(Pass *pass, struct archive_entry *entry) {
    return count_bytes(pass, (uint64_t)MAX(archive_entry_size(entry), 0));
}

static char *describe_write_failure(Pass *pass) {
    pass->extraction->is_over_limit = true;
    return g_strdup(g_strerror(errno));
}

static char *copy_data(Pass *pass, FILE *file) {
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    for (;;) {
        la_ssize_t size = archive_read_data(pass->archive, block, BLOCK_BYTES);
        if (size <= 0)
            return size < 0 ? describe_failure(pass->archive) : NULL;
        char *cause = count_bytes(pass, (uint64_t)size); // the declared size may have lied
        if (cause != NULL)
            return cause;
        if (fwrite(block, 1, (size_t)size, file) != (size_t)size)
            return describe_write_failure(pass);
    }
}

static char *write_entry(Pass *pass, struct archive_entry *entry) {
    Extraction *extraction = pass->extraction;
    if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != NULL) {
        extraction->skipped_count += archive_entry_filetype(entry) != AE_IFDIR;
        return NULL;
    }
    const char *name = archive_entry_pathname(entry);
    if (name == NULL)
        name = archive_entry_pathname_utf8(entry);
    if (name == NULL)
        return g_strdup("the archive has a file whose name cannot be read");

    g_autofree char *path = g_strdup_printf("%s/%u", extraction->folder, extraction->names->len);
    g_ptr_array_add(extraction->names, g_strdup(name));
    FILE *file = g_fopen(path, "wb");
    if (file == NULL)
        return describe_write_failure(pass);
    char *cause = copy_data(pass, file);
    if (fclose(file) != 0 && cause == NULL)
        cause = describe_write_failure(pass);
    return cause;
}

static char *run_pass(Pass *pass, char *(*visit)(Pass *, struct archive_entry *)) {
    g_autoptr(Archive) archive = new_reader();
    pass->archive = archive;
    if (archive_read_open_filenames(archive, (const char **)pass->extraction->volumes,
                                    BLOCK_BYTES) != ARCHIVE_OK)
        return describe_failure(archive);
    for (;;) {
        struct archive_entry *entry = NULL;
        int status = archive_read_next_header(archive, &entry);
        if (status == ARCHIVE_EOF)
            return NULL;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) // a warning is about a name's encoding
            return describe_failure(archive);
        pass->extraction->is_over_limit = ++pass->entries > pass->extraction->most_files;
        if (pass->extraction->is_over_limit)
            return g_strdup_printf("the archive has more than the limit of %zu files",
                                   pass->extraction->most_files);
        char *cause = visit(pass, entry);
        if (cause != NULL)
            return cause;
    }
}

// The headers are read first, so that an archive that is too large is refused with nothing written.
static char *extract(Extraction *extraction) {
    Pass measuring = {extraction, .bytes = extraction->bytes, .entries = extraction->entries};
    Pass writing = measuring;
    char *cause = run_pass(&measuring, measure_entry);
    if (cause != NULL)
        return cause;
    uint64_t needed_bytes = measuring.bytes - extraction->bytes;
    extraction->is_over_limit = needed_bytes > extraction->free_bytes;
    if (extraction->is_over_limit)
        return g_strdup_printf("the disk has no room for the archive's %" G_GUINT64_FORMAT " MB",
                               needed_bytes >> 20);
    cause = run_pass(&writing, write_entry);
    extraction->bytes = writing.bytes;
    extraction->entries = writing.entries;
    return cause;
}

G_MODULE_EXPORT const ArchiveModule archive_module = {.extract = extract};
