/*
 * separate_threads INPUT...: several threads at once take each input from loading to rendering, and
 * all read one shared graph. Each must get what one thread gets alone. It is no Criterion test,
 * since those do not start under ThreadSanitizer.
 */
#include <profkit/profkit.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    THREADS = 4
};

struct worker {
    pthread_t thread;
    char **paths;
    const profkit_graph *shared;
    char *text;
    size_t size;
};

static void check(bool ok, const profkit_error *error)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error->message);
        abort();
    }
}

static profkit_profile *load(const char *path)
{
    profkit_error error;
    profkit_load_options options = {sizeof options, .threads = 2,
                                    .filters.hide = {(const char *const[]){"*x*"}, 1}};
    profkit_inputs *inputs = profkit_inputs_new(NULL, &error);
    check(inputs && profkit_inputs_add(inputs, path, &error), &error);
    profkit_profile *profile = profkit_load(inputs, &options, &error);
    check(profile, &error);
    profkit_inputs_free(inputs);
    return profile;
}

static void show(const profkit_graph *graph, FILE *stream)
{
    profkit_error error;
    profkit_prune_options limits = {sizeof limits, .max_nodes = 20};
    profkit_table_options json = {sizeof json, "json"};
    profkit_graph *pruned = profkit_graph_prune(graph, &limits, &error);
    check(pruned && profkit_render_picture(pruned, NULL, stream, &error) &&
              profkit_render_table(graph, NULL, stream, &error) &&
              profkit_render_table(graph, &json, stream, &error),
          &error);
    profkit_graph_free(pruned);
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    FILE *stream = open_memstream(&worker->text, &worker->size);
    for (char **path = worker->paths; *path; path++) {
        profkit_error error;
        profkit_profile *profile = load(*path);
        profkit_graph *graph = profkit_graph_new(profile, NULL, &error);
        check(graph && profkit_profile_write(profile, stream, &error), &error);
        show(graph, stream);
        show(worker->shared, stream);
        profkit_graph_free(graph);
        profkit_profile_free(profile);
    }
    fclose(stream);
    return NULL;
}

int main(int argc, char **argv)
{
    profkit_profile *profile = load(argv[argc > 1]);
    profkit_graph *shared = profkit_graph_new(profile, NULL, NULL);
    struct worker alone = {.paths = argv + 1, .shared = shared}, workers[THREADS];
    /* The threads go first, so that they meet in whatever is set up on first use. */
    for (size_t i = 0; i < THREADS; i++) {
        workers[i] = alone;
        if (pthread_create(&workers[i].thread, NULL, work, &workers[i]))
            abort();
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    work(&alone);

    int same = 0;
    for (size_t i = 0; i < THREADS; i++) {
        same += workers[i].size == alone.size && !memcmp(workers[i].text, alone.text, alone.size);
        free(workers[i].text);
    }
    printf("%d of %d threads agree\n", same, THREADS);
    free(alone.text);
    profkit_graph_free(shared);
    profkit_profile_free(profile);
    return same != THREADS;
}
