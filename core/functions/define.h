// Turns an ordinary C++ function into a template function, reading its Go signature from the C++ one.
//
//   C++                          Go
//   std::string_view             string     (a result may be std::string too)
//   std::int64_t                 int
//   Int64, std::uint32_t         int64, uint32
//   double, bool                 float64, bool
//   const Value&                 interface{}
//   Map&, const List&            map[string]interface{}, []interface{}; nil arrives as a nil map or list
//   const GoObject&                a struct; the function checks which
//   Rest<P>                      ...P, last
//   const Call&                  nothing; first, for functions that need the render
//   std::vector<std::string>     []string, as a result
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/template/function.h"

namespace chartplan::functions {

using tmpl::Call;
using tmpl::fail;
using tmpl::FunctionTable;

struct Int64 {
  std::int64_t value;
};

template <Param each = Param::any>
struct Rest : std::span<const Value> {};

namespace detail {

using Arguments = std::span<const Value>;

template <Param type, bool variadic = false>
struct Takes {
  static constexpr Param param = type;
  static constexpr bool is_variadic = variadic;
};

// clang-format off
template <typename T> struct Argument;
template <> struct Argument<const Value&> : Takes<Param::any> { static const Value& get(Arguments a) { return a[0]; } };
template <> struct Argument<bool> : Takes<Param::boolean> { static bool get(Arguments a) { return a[0].boolean(); } };
template <> struct Argument<std::int64_t> : Takes<Param::int_> { static auto get(Arguments a) { return a[0].integer(); } };
template <> struct Argument<Int64> : Takes<Param::int64> { static Int64 get(Arguments a) { return {a[0].integer()}; } };
template <> struct Argument<std::uint32_t> : Takes<Param::uint32> { static auto get(Arguments a) { return static_cast<std::uint32_t>(a[0].integer()); } };
template <> struct Argument<double> : Takes<Param::float64> { static double get(Arguments a) { return a[0].floating(); } };
template <> struct Argument<std::string_view> : Takes<Param::string> { static auto get(Arguments a) { return a[0].string(); } };
template <> struct Argument<const List&> : Takes<Param::list> { static const List& get(Arguments a) { return a[0].list(); } };
template <> struct Argument<Map&> : Takes<Param::map> { static Map& get(Arguments a) { return a[0].map(); } };
template <> struct Argument<const GoObject&> : Takes<Param::object> { static const GoObject& get(Arguments a) { return a[0].object(); } };
template <Param each> struct Argument<Rest<each>> : Takes<each, true> { static Rest<each> get(Arguments a) { return {a}; } };

template <typename T> constexpr Kind result_kind = Kind::unknown;
template <> inline constexpr Kind result_kind<bool> = Kind::boolean;
template <> inline constexpr Kind result_kind<std::int64_t> = Kind::integer;
template <> inline constexpr Kind result_kind<Int64> = Kind::integer;
template <> inline constexpr Kind result_kind<double> = Kind::floating;
template <> inline constexpr Kind result_kind<std::string> = Kind::string;
template <> inline constexpr Kind result_kind<std::string_view> = Kind::string;
template <> inline constexpr Kind result_kind<std::vector<std::string>> = Kind::list;
template <> inline constexpr Kind result_kind<Ref<List>> = Kind::list;
template <> inline constexpr Kind result_kind<Ref<Map>> = Kind::map;
// clang-format on

inline Value to_value(Value value) { return value; }
inline Value to_value(std::same_as<std::int64_t> auto number) { return Value::of_int(number); }
inline Value to_value(std::same_as<double> auto number) { return Value::of_float(number); }
inline Value to_value(Int64 number) { return Value::of_int64(number.value); }
inline Value to_value(const std::vector<std::string>& strings) {
  return Value::of_list({strings.begin(), strings.end()}, &string_list_type);
}

template <typename Result, typename... Params>
struct Signature {
  static constexpr std::array<Param, sizeof...(Params)> params{Argument<Params>::param...};
  static constexpr bool is_variadic = (Argument<Params>::is_variadic || ...);
  static constexpr Kind result = result_kind<Result>;

  template <auto body, std::size_t... index>
  static Value invoke(const Call& call, std::index_sequence<index...> /*indices*/) {
    if constexpr (std::is_invocable_v<decltype(body), const Call&, Params...>) {
      return to_value(body(call, Argument<Params>::get(call.arguments.subspan(index))...));
    } else {
      return to_value(body(Argument<Params>::get(call.arguments.subspan(index))...));
    }
  }

  template <auto body>
  static Value adapter(const Call& call) {
    return invoke<body>(call, std::index_sequence_for<Params...>());
  }
};

template <typename Result, typename... Params>
Signature<Result, Params...> signature_of(Result (*)(Params...));
template <typename Result, typename... Params>
Signature<Result, Params...> signature_of(Result (*)(const Call&, Params...));

}  // namespace detail

// define<trunc>(table, "trunc"); further names are aliases.
template <auto body, typename... Names>
void define(FunctionTable& table, Names... names) {
  using Signature = decltype(detail::signature_of(body));
  for (const std::string_view name : {std::string_view(names)...}) {
    table[name] = {.name = name,
                   .params = Signature::params,
                   .is_variadic = Signature::is_variadic,
                   .result = Signature::result,
                   .body = Signature::template adapter<body>};
  }
}

}  // namespace chartplan::functions
