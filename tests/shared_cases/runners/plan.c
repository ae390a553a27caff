/* plan CHART REQUEST [PORT reads|dry-runs]: prints the plan that the C ABI gives. */
#include <arpa/inet.h>
#include <chartplan.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* One exchange with that port of loopback. In HTTP/1.0 the reply ends with the connection. */
static void exchange(const char* port, const char* method, const char* path, const char* header, const char* media_type,
                     const char* body, chartplan_reply* reply) {
  const struct sockaddr_in address = {
      .sin_family = AF_INET, .sin_port = htons((uint16_t)atoi(port)), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const int connection = socket(AF_INET, SOCK_STREAM, 0);
  if (connect(connection, (const struct sockaddr*)&address, sizeof address) != 0) abort();
  dprintf(connection, "%s %s HTTP/1.0\r\n%s: %s\r\nContent-Length: %zu\r\n\r\n%s", method, path, header, media_type,
          strlen(body), body);

  FILE* stream = fdopen(connection, "r");
  char* response = NULL;
  size_t capacity = 0;
  if (getdelim(&response, &capacity, '\0', stream) < 0) abort();
  const char* content = strstr(response, "\r\n\r\n") + 4;
  chartplan_reply_set(reply, atoi(strchr(response, ' ')), content, strlen(content));
  free(response);
  fclose(stream);
}

static void read_cluster(void* port, const char* path, const char* accept, chartplan_reply* reply) {
  exchange(port, "GET", path, "Accept", accept, "", reply);
}

static void send_dry_run(void* port, const char* method, const char* path, const char* content_type, const char* body,
                         size_t size, chartplan_reply* reply) {
  (void)size;
  exchange(port, method, path, "Content-Type", content_type, body, reply);
}

static chartplan_error* open_reader(const chartplan_context* context, char* port, const char* abilities,
                                    chartplan_cluster** cluster) {
  chartplan_options* options = NULL;
  chartplan_context* derived = NULL;
  chartplan_error* error = chartplan_options_new(&options);
  if (strcmp(abilities, "dry-runs") == 0) chartplan_options_set_dry_run(options, send_dry_run, port);
  if (!error) error = chartplan_context_with_options(context, options, &derived);
  if (!error) error = chartplan_cluster_open_reader(derived, NULL, read_cluster, port, cluster);
  chartplan_context_free(derived);
  chartplan_options_free(options);
  return error;
}

int main(int argc, char** argv) {
  if (argc != 3 && argc != 5) return EXIT_FAILURE;
  char source[1024];
  snprintf(source, sizeof source, "{\"path\": \"%s\"}", argv[1]); /* No case's path needs escaping. */

  chartplan_context* context = NULL;
  chartplan_chart* chart = NULL;
  chartplan_cluster* cluster = NULL;
  chartplan_result* plan = NULL;
  chartplan_error* error = chartplan_context_new(NULL, &context);
  if (!error) error = chartplan_chart_load(context, source, NULL, &chart);
  if (!error && argc == 5) error = open_reader(context, argv[3], argv[4], &cluster);
  const chartplan_release release = {.request = argv[2], .chart = chart, .cluster = cluster};
  if (!error) error = chartplan_plan(context, &release, NULL, &plan);
  if (error) {
    fprintf(stderr, "%s\n", chartplan_error_message(error));
    return EXIT_FAILURE;
  }
  puts(chartplan_result_json(plan));
  return EXIT_SUCCESS;
}
