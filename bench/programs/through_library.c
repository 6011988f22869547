/* A command's work through the shared library: through_library ACTION FORMAT VIEW FILTER INPUT */
#include <profkit/profkit.h>
#include <string.h>

static bool render(const profkit_graph *graph, char **argv, profkit_error *error)
{
    profkit_table_options table = {sizeof table, argv[2], .view = argv[3]};
    table.top = strcmp(argv[2], "text") != 0 || !strcmp(argv[3], "parts") ? 0 : 25;
    if (!strcmp(argv[1], "table"))
        return profkit_render_table(graph, &table, stdout, error);
    if (!strcmp(argv[1], "page"))
        return profkit_render_page(graph, NULL, stdout, error);
    profkit_prune_options pruning = {sizeof pruning, .node_threshold = 0.5, .edge_threshold = 0.1};
    profkit_picture_options picture = {sizeof picture, .format = argv[2]};
    profkit_graph *pruned = profkit_graph_prune(graph, &pruning, error);
    return pruned && profkit_render_picture(pruned, &picture, stdout, error);
}

/* As the commands do, it leaves freeing to the exit. */
int main(int argc, char **argv)
{
    if (argc != 6)
        return 2;
    static const char *const pattern[] = {"f1*7"};
    profkit_load_options options = {sizeof options, .keep_series = !strcmp(argv[3], "trend"),
                                    .prefer_series = !strcmp(argv[1], "page")};
    options.filters = (profkit_filters){
        .exclude = {pattern, !strcmp(argv[4], "exclude")},
        .focus = {pattern, !strcmp(argv[4], "focus")},
        .hide = {pattern, !strcmp(argv[4], "hide")},
        .group_by = strcmp(argv[4], "group") != 0 ? NULL : "file",
        .on_sum = true,
    };
    profkit_error error;
    profkit_inputs *inputs = profkit_inputs_new(NULL, &error);
    bool ok = inputs && profkit_inputs_add(inputs, argv[5], &error);
    profkit_profile *profile = ok ? profkit_load(inputs, &options, &error) : NULL;
    if (profile && !strcmp(argv[1], "write")) {
        profkit_write_options writing = {sizeof writing, .format = argv[2]};
        ok = profkit_profile_write_as(profile, &writing, stdout, &error);
    } else {
        profkit_graph *graph = profile ? profkit_graph_new(profile, NULL, &error) : NULL;
        ok = graph && render(graph, argv, &error);
    }
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    return !ok;
}
