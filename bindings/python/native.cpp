// chartplan._native: chartplan.h, function by function, with JSON left as text. The package beside it adds the types.
//
// Handles are freed with their Python objects. No call holds the GIL while the library works, and one that takes a
// Watch stops when a signal handler or a callback raises.
#include <chartplan.h>
#include <pybind11/pybind11.h>
#include <unistd.h>

#include <chrono>
#include <deque>
#include <exception>
#include <future>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace py = pybind11;

namespace chartplan::python {
namespace {

// ---- Handles and errors ----

template <typename T, void (*Free)(T*)>
struct Handle {
  using Type = T;
  explicit Handle(T* owned = nullptr) : pointer(owned, Free) {}
  T* get() const { return pointer.get(); }
  std::unique_ptr<T, void (*)(T*)> pointer;
};

using Cancellation = Handle<chartplan_cancellation, chartplan_cancellation_free>;
using Chart = Handle<chartplan_chart, chartplan_chart_free>;
using Cluster = Handle<chartplan_cluster, chartplan_cluster_free>;
using Context = Handle<chartplan_context, chartplan_context_free>;
using Error = Handle<chartplan_error, chartplan_error_free>;
using Options = Handle<chartplan_options, chartplan_options_free>;
using Result = Handle<chartplan_result, chartplan_result_free>;
using Set = Handle<chartplan_set, chartplan_set_free>;

py::object to_exception(const Error& error) {
  const chartplan_error* it = error.get();
  const py::object error_for = py::module_::import("chartplan._errors").attr("error_for");
  return error_for(chartplan_error_code(it), chartplan_error_message(it), chartplan_error_file(it),
                   chartplan_error_line(it), chartplan_error_column(it), chartplan_error_object(it),
                   chartplan_error_field(it));
}

void check(const Error& error) {
  if (error.get() == nullptr) return;
  const py::object exception = to_exception(error);
  py::set_error(py::type::handle_of(exception), exception);
  throw py::error_already_set();
}

// ---- The GIL ----

// Once Python is exiting, it unwinds a thread that asks for the GIL, which would abort the process in C++ frames. Such
// a thread sleeps until the exit instead, as it does anyway from Python 3.14 on. `step` itself must not throw.
template <typename Step>
void unless_exiting(Step step) {
  try {
    step();
  } catch (...) {
    for (;;) pause();
  }
}

// Returns a future that is ready. Meanwhile, `poll` is called with the GIL every few milliseconds. It must not throw.
template <typename Work, typename Poll>
std::future<Error> without_gil(Work work, Poll poll) {
  constexpr std::chrono::milliseconds interval(10);
  std::future<Error> outcome = std::async(std::launch::async, [&work] { return Error(work()); });
  unless_exiting([&] {
    for (;;) {
      PyThreadState* const thread = PyEval_SaveThread();
      const bool is_ready = outcome.wait_for(interval) == std::future_status::ready;
      PyEval_RestoreThread(thread);
      if (is_ready) return;
      poll();
    }
  });
  return outcome;
}

// For the library's threads. `callback` must not throw.
template <typename Callback>
void with_gil(Callback callback) {
  unless_exiting([&] {
    const PyGILState_STATE state = PyGILState_Ensure();
    callback();
    PyGILState_Release(state);
  });
}

// ---- Calls ----

// Calls a function whose last argument receives a new handle, and gives that to `made`.
template <typename Made, typename Function, typename... Arguments>
chartplan_error* call_into(Made& made, Function function, Arguments... arguments) {
  typename Made::Type* raw = nullptr;
  chartplan_error* const error = function(arguments..., &raw);
  made = Made(raw);
  return error;
}

// For a function that is too short to need cancelling.
template <typename Made, typename Function, typename... Arguments>
Made make(Function function, Arguments... arguments) {
  Made made;
  check(without_gil([&] { return call_into(made, function, arguments...); }, [] {}).get());
  return made;
}

// One call's callbacks and cancellation. It keeps the first exception that Python raises during the call.
class Watch {
 public:
  Watch(py::object progress, py::object event) : progress_(std::move(progress)), event_(std::move(event)) {
    check(Error(call_into(cancellation_, chartplan_cancellation_new)));
    check(Error(call_into(options_, chartplan_options_new)));
    chartplan_options_set_cancellation(options_.get(), cancellation_.get());
    if (!progress_.is_none()) chartplan_options_set_progress(options_.get(), report_progress, this);
  }
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

  // For an apply. Each is a function of one string, or None.
  void listen(py::object final_plan, py::object output) {
    final_plan_ = std::move(final_plan);
    output_ = std::move(output);
    if (!final_plan_.is_none()) chartplan_options_set_final_plan(options_.get(), pass_text<&Watch::final_plan_>, this);
    if (!output_.is_none()) chartplan_options_set_output(options_.get(), pass_text<&Watch::output_>, this);
  }

  // `work` takes the context with this watch's options, and returns a chartplan_error.
  template <typename Work>
  void run(const Context& context, Work work) {
    Context watched;
    check(Error(call_into(watched, chartplan_context_with_options, context.get(), options_.get())));
    poll();
    const Error error = without_gil([&] { return work(watched.get()); }, [this] { poll(); }).get();
    if (raised_) std::rethrow_exception(std::exchange(raised_, nullptr));
    check(error);
  }

  // Calls a function whose first argument is a context, and whose last receives a new handle.
  template <typename Made, typename Function, typename... Arguments>
  Made make(Function function, const Context& context, Arguments... arguments) {
    Made made;
    run(context, [&](const chartplan_context* watched) { return call_into(made, function, watched, arguments...); });
    return made;
  }

  // Runs Python code, under the GIL. If it raises, the call is cancelled and then raises the same.
  template <typename Code>
  void attempt(Code code) {
    try {
      code();
    } catch (const std::exception&) {
      if (!raised_) raised_ = std::current_exception();
      chartplan_cancel(cancellation_.get());
    }
  }

 private:
  void poll() {
    attempt([this] {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      if (!event_.is_none() && event_.attr("is_set")().cast<bool>()) chartplan_cancel(cancellation_.get());
    });
  }

  static void report_progress(void* self, const char* stage, const char* subject, uint64_t done, uint64_t total) {
    auto& watch = *static_cast<Watch*>(self);
    with_gil([&] { watch.attempt([&] { watch.progress_(stage, subject, done, total); }); });
  }

  template <py::object Watch::* function>
  static void pass_text(void* self, const char* text) {
    auto& watch = *static_cast<Watch*>(self);
    with_gil([&] {
      watch.attempt([&] { (watch.*function)(text); });
      watch.poll();  // the function may have set the event, and Helm must then not start
    });
  }

  py::object progress_;
  py::object final_plan_;
  py::object output_;
  py::object event_;
  Cancellation cancellation_;
  Options options_;
  std::exception_ptr raised_;
};

// ---- Clusters that Python reads ----

// Python may keep this object for longer than the library keeps the reply, so it is emptied after the callback.
struct Reply {
  chartplan_reply* pointer;
};

void set_reply(chartplan_reply* reply, int status, const py::bytes& body) {
  const std::string_view bytes = body;
  chartplan_reply_set(reply, status, bytes.data(), bytes.size());
}

// `ask` calls Python with the reply.
template <typename Ask>
void lend_reply(chartplan_reply* reply, Ask ask) {
  with_gil([&] {
    py::object lent;
    try {
      lent = py::cast(Reply{reply});
      ask(lent);
    } catch (const std::exception&) {
      chartplan_reply_fail(reply, "the reader was interrupted");
    }
    if (lent) lent.cast<Reply&>().pointer = nullptr;
  });
}

void read_cluster(void* function, const char* path, const char* accept, chartplan_reply* reply) {
  const py::handle read(static_cast<PyObject*>(function));
  lend_reply(reply, [&](const py::object& lent) { read(path, accept, lent); });
}

void send_write(void* function, const char* method, const char* path, const char* content_type, const char* body,
                size_t size, chartplan_reply* reply) {
  const py::handle send(static_cast<PyObject*>(function));
  lend_reply(reply, [&](const py::object& lent) { send(method, path, content_type, py::bytes(body, size), lent); });
}

// The functions are borrowed: the garbage collector could not see a reference from here, and cycles through it would
// leak.
Cluster open_reader(const Context& context, const char* settings, py::handle read, py::handle dry_run,
                    py::handle write) {
  Options options;
  Context derived;
  check(Error(call_into(options, chartplan_options_new)));
  if (!dry_run.is_none()) chartplan_options_set_dry_run(options.get(), send_write, dry_run.ptr());
  if (!write.is_none()) chartplan_options_set_write(options.get(), send_write, write.ptr());
  check(Error(call_into(derived, chartplan_context_with_options, context.get(), options.get())));
  return make<Cluster>(chartplan_cluster_open_reader, derived.get(), settings, read_cluster, read.ptr());
}

// ---- Releases ----

// A chartplan_release that borrows from the tuple (request, chart, cluster, post-renderer).
class Release {
 public:
  Release(const py::tuple& parts, Watch& watch) : post_render_(parts[3]), watch_(watch) {
    const auto* chart = parts[1].cast<const Chart*>();
    const auto* cluster = parts[2].cast<const Cluster*>();
    release_ = {.request = PyUnicode_AsUTF8(parts[0].ptr()),
                .chart = chart != nullptr ? chart->get() : nullptr,
                .cluster = cluster != nullptr ? cluster->get() : nullptr,
                .post_render = post_render_.is_none() ? nullptr : post_render,
                .post_render_data = this};
    if (release_.request == nullptr) throw py::error_already_set();
  }
  Release(const Release&) = delete;
  Release& operator=(const Release&) = delete;

  const chartplan_release* get() const { return &release_; }

 private:
  static void post_render(void* self, const char* manifests, size_t size, chartplan_reply* reply) {
    auto& release = *static_cast<Release*>(self);
    const auto answer = [&] { set_reply(reply, 0, release.post_render_(py::bytes(manifests, size))); };
    with_gil([&] { release.watch_.attempt(answer); });
  }

  py::object post_render_;
  Watch& watch_;
  chartplan_release release_;
};

// Each item is a Result or an exception.
py::list plan_many(const Context& context, const py::tuple& all_parts, Watch& watch) {
  std::deque<Release> owners;
  std::vector<chartplan_release> releases;
  for (const py::handle parts : all_parts)
    releases.push_back(*owners.emplace_back(parts.cast<py::tuple>(), watch).get());

  const size_t count = releases.size();
  std::vector<Result> results(count);
  std::vector<Error> errors(count);
  watch.run(context, [&](const chartplan_context* watched) {
    std::vector<chartplan_result*> raw_results(count);
    std::vector<chartplan_error*> raw_errors(count);
    chartplan_error* const error =
        chartplan_plan_many(watched, releases.data(), count, nullptr, raw_results.data(), raw_errors.data());
    for (size_t i = 0; i < count; ++i) {
      results[i] = Result(raw_results[i]);
      errors[i] = Error(raw_errors[i]);
    }
    return error;
  });

  py::list outcomes;
  for (size_t i = 0; i < count; ++i) {
    outcomes.append(errors[i].get() != nullptr ? to_exception(errors[i]) : py::cast(std::move(results[i])));
  }
  return outcomes;
}

// Each of the pairs is a title and a plan's JSON.
Result format_many(const Context& context, const py::tuple& pairs, const char* options, Watch& watch) {
  std::deque<std::string> owners;
  std::vector<const char*> titles;
  std::vector<const char*> plans;
  for (const py::handle pair : pairs) {
    titles.push_back(owners.emplace_back(pair.cast<py::tuple>()[0].cast<std::string>()).c_str());
    plans.push_back(owners.emplace_back(pair.cast<py::tuple>()[1].cast<std::string>()).c_str());
  }
  return watch.make<Result>(chartplan_format_many, context, plans.data(), titles.data(), plans.size(), options);
}

// ---- Release sets ----

// They borrow from the pairs, each of a kube context and a cluster.
std::vector<chartplan_set_cluster> set_clusters(const py::tuple& pairs) {
  std::vector<chartplan_set_cluster> clusters;
  for (const py::handle item : pairs) {
    const auto pair = item.cast<py::tuple>();
    const char* kube_context = PyUnicode_AsUTF8(pair[0].ptr());
    if (kube_context == nullptr) throw py::error_already_set();
    clusters.push_back({kube_context, pair[1].cast<const Cluster&>().get()});
  }
  return clusters;
}

void define_sets(py::class_<Context>& context) {
  context.def("load_helmfile", [](const Context& self, const char* request, Watch& watch) {
    return watch.make<Set>(chartplan_set_load_helmfile, self, request);
  });
  context.def("describe_set", [](const Context& self, const Set& set) {
    return make<Result>(chartplan_set_describe, self.get(), set.get());
  });
  context.def("render_set", [](const Context& self, const Set& set, const char* request, Watch& watch) {
    return watch.make<Result>(chartplan_set_render, self, set.get(), request);
  });
  context.def(
      "plan_set", [](const Context& self, const Set& set, const char* request, const py::tuple& pairs, Watch& watch) {
        const auto clusters = set_clusters(pairs);
        return watch.make<Result>(chartplan_set_plan, self, set.get(), request, clusters.data(), clusters.size());
      });
  context.def("compare_sets",
              [](const Context& self, const Set& base, const Set& head, const char* request, Watch& watch) {
                return watch.make<Result>(chartplan_set_compare, self, base.get(), head.get(), request);
              });
  context.def("apply_set", [](const Context& self, const Set& set, const char* request, const py::tuple& pairs,
                              const char* plan, Watch& watch) {
    const auto clusters = set_clusters(pairs);
    return watch.make<Result>(chartplan_set_apply, self, set.get(), request, clusters.data(), clusters.size(), plan);
  });
}

// ---- The module ----

void define_values(py::module_& module) {
  const py::class_<Chart> chart(module, "Chart");
  const py::class_<Cluster> cluster(module, "Cluster");
  const py::class_<Set> set(module, "Set");
  py::class_<Watch>(module, "Watch").def(py::init<py::object, py::object>()).def("listen", &Watch::listen);
  py::class_<Reply>(module, "Reply")
      .def("set", [](const Reply& it, int status, const py::bytes& body) { set_reply(it.pointer, status, body); })
      .def("fail", [](const Reply& it, const char* message) { chartplan_reply_fail(it.pointer, message); })
      .def("is_cancelled", [](const Reply& it) { return chartplan_reply_is_cancelled(it.pointer); });
  py::class_<Result>(module, "Result")
      .def("json", [](const Result& it) { return chartplan_result_json(it.get()); })
      .def("has_changes", [](const Result& it) { return chartplan_result_has_changes(it.get()); })
      .def("output", [](const Result& it) {
        size_t size = 0;
        const char* const bytes = chartplan_result_output(it.get(), &size);
        return py::bytes(bytes, size);
      });
}

void define_context(py::module_& module) {
  py::class_<Context> context(module, "Context");
  context.def(py::init([](const char* options) { return make<Context>(chartplan_context_new, options); }));
  context.def("load_chart", [](const Context& self, const char* source, Watch& watch) {
    return watch.make<Chart>(chartplan_chart_load, self, source, nullptr);
  });
  context.def("load_archive", [](const Context& self, const py::bytes& archive, Watch& watch) {
    const std::string_view bytes = archive;
    return watch.make<Chart>(chartplan_chart_load_archive, self, bytes.data(), bytes.size(), nullptr);
  });
  context.def("describe", [](const Context& self, const Chart& chart) {
    return make<Result>(chartplan_chart_describe, self.get(), chart.get());
  });
  context.def("open_cluster", [](const Context& self, const char* settings, Watch& watch) {
    return watch.make<Cluster>(chartplan_cluster_open, self, settings);
  });
  context.def("open_reader", open_reader);
  context.def("render", [](const Context& self, const py::tuple& parts, Watch& watch) {
    return watch.make<Result>(chartplan_render, self, Release(parts, watch).get(), nullptr);
  });
  context.def("plan", [](const Context& self, const py::tuple& parts, Watch& watch) {
    return watch.make<Result>(chartplan_plan, self, Release(parts, watch).get(), nullptr);
  });
  context.def("compare", [](const Context& self, const py::tuple& base, const py::tuple& head, Watch& watch) {
    return watch.make<Result>(chartplan_compare, self, Release(base, watch).get(), Release(head, watch).get());
  });
  context.def("plan_many", plan_many);
  context.def("resolve", [](const Context& self, const py::tuple& parts, const char* plan, Watch& watch) {
    return watch.make<Result>(chartplan_resolve, self, Release(parts, watch).get(), plan, nullptr);
  });
  context.def("apply", [](const Context& self, const py::tuple& parts, const char* plan, Watch& watch) {
    return watch.make<Result>(chartplan_apply, self, Release(parts, watch).get(), plan);
  });
  context.def("mask", [](const Context& self, const char* request) {
    return make<Result>(chartplan_mask, self.get(), request);
  });
  context.def("diff_revisions", [](const Context& self, const Cluster& cluster, const char* request, Watch& watch) {
    return watch.make<Result>(chartplan_diff_revisions, self, cluster.get(), request);
  });
  context.def("explain",
              [](const Context& self, const py::tuple& parts, const char* object, const char* field, Watch& watch) {
                return watch.make<Result>(chartplan_explain, self, Release(parts, watch).get(), object, field);
              });
  context.def("format", [](const Context& self, const char* plan, const char* options, Watch& watch) {
    return watch.make<Result>(chartplan_format, self, plan, options);
  });
  context.def("format_many", format_many);
  define_sets(context);
  context.def("gate", [](const Context& self, const char* plan, const char* request) {
    return make<Result>(chartplan_gate, self.get(), plan, request);
  });
  context.def("decode_text", [](const Context& self, const char* name, std::string_view bytes) {
    return make<Result>(chartplan_decode_text, self.get(), name, bytes.data(), bytes.size());
  });
  context.def("canonicalize", [](const Context& self, const char* request, Watch& watch) {
    return watch.make<Result>(chartplan_canonicalize, self, request, nullptr);
  });
  context.def("diff", [](const Context& self, const char* request, Watch& watch) {
    return watch.make<Result>(chartplan_diff, self, request, nullptr);
  });
}

}  // namespace
}  // namespace chartplan::python

PYBIND11_MODULE(_native, module) {
  using namespace chartplan::python;
  define_values(module);
  define_context(module);
  module.def("version", chartplan_version);
  module.def("describe", [] { return make<Result>(chartplan_describe); });
}
