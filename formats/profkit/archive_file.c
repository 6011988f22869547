/* Putting the blocks of several threads into the file in order. */
#include "base/source.h"
#include "formats/profkit/archive.h"

#include <endian.h>
#include <unistd.h>

enum {
    SMALL_SHAPE_BYTES = 400 << 10
};

static void put(struct archive *archive, const void *bytes, size_t length)
{
    fwrite(bytes, 1, length, archive->stream);
    archive->bytes += (off_t)length;
}

bool pk_archive_start(struct archive *archive, profkit_error *error)
{
    FILE *stream = archive->stream;
    if (archive->bytes &&
        (fseeko(stream, -archive->bytes, SEEK_CUR) || ftruncate(fileno(stream), ftello(stream))))
        return fail(
            error, PROFKIT_ERROR_OUTPUT,
            "a part is among the inputs twice, and a pipe cannot be written again; name a file");
    archive->bytes = 0;
    archive->turn = 0;
    put(archive, ARCHIVE_MAGIC, ARCHIVE_MAGIC_BYTES);
    put(archive, &(uint8_t){ARCHIVE_VERSION}, 1);
    return true;
}

void pk_archive_abandon(struct archive *archive)
{
    pthread_mutex_lock(&archive->lock);
    archive->abandoned = true;
    pthread_cond_broadcast(&archive->changed);
    pthread_mutex_unlock(&archive->lock);
}

static void lock_at_turn(struct archive *archive, size_t turn)
{
    pthread_mutex_lock(&archive->lock);
    while (archive->turn != turn && !archive->abandoned)
        pthread_cond_wait(&archive->changed, &archive->lock);
}

void pk_archive_pass_turn(struct archive *archive, size_t turn, size_t next)
{
    lock_at_turn(archive, turn);
    archive->turn = next;
    pthread_cond_broadcast(&archive->changed);
    pthread_mutex_unlock(&archive->lock);
}

bool pk_archive_write(struct archive *archive, size_t turn, struct span shape, struct span times,
                      profkit_error *error)
{
    uLongf size = compressBound(shape.length);
    if (size + times.length > MAX_LOADED_BYTES)
        return fail(error, PROFKIT_ERROR_OUTPUT,
                    "one part takes more than the %d MiB that can be read back",
                    MAX_LOADED_BYTES >> 20);
    /* A small block is mostly names, which repay the effort. */
    int level = shape.length < SMALL_SHAPE_BYTES ? Z_DEFAULT_COMPRESSION : Z_BEST_SPEED;
    Bytef *deflated = malloc(size);
    if (!deflated ||
        compress2(deflated, &size, (const Bytef *)shape.text, shape.length, level) != Z_OK) {
        free(deflated);
        return fail_memory(error);
    }
    uint32_t header[] = {htole32((uint32_t)shape.length), htole32((uint32_t)size),
                         htole32((uint32_t)times.length),
                         htole32((uint32_t)crc32_z(0, (const Bytef *)times.text, times.length))};
    lock_at_turn(archive, turn);
    put(archive, header, sizeof header);
    put(archive, deflated, size);
    put(archive, times.text, times.length);
    pthread_mutex_unlock(&archive->lock);
    free(deflated);
    return true;
}
