/* Describes C++ types to the runtime. A container is known by its members, so any standard library will do. */
#pragma once

namespace clew {
/* Of several overloads that fit, the one with the highest rank is chosen. */
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <bool> struct If {};
template <> struct If<true> { typedef void Then; };
template <class T> struct Bare { typedef T Type; };
template <class T> struct Bare<const T> : Bare<T> {};
template <class T> struct Bare<volatile T> : Bare<T> {};
template <class T> struct Bare<T &> : Bare<T> {};
template <class T, ClewSize N> struct Bare<const T[N]> : Bare<T[N]> {};
template <class T> struct IsClass { static const bool value = __is_class(T); };
template <class T> struct IsEnum { static const bool value = __is_enum(T); };
template <class T> T &any();
template <int> void get(); /* lets get<0>(tuple) be found in std */

template <class T> const ClewType *type();
template <class T> const ClewType *type_of(const T &) { return type<typename Bare<T>::Type>(); }
template <class T> const void *address(const T &value) { return &reinterpret_cast<const char &>(value); }
template <class T> T copy(T value) { return value; }

/* An object's fields are measured on a blank one, which is never read. */
struct Fields {
    ClewType *owner;
    const char *object;
    template <class T> void operator()(const char *name, const T &field) {
        clew_field(owner, name, (const char *)address(field) - object, type_of(field));
    }
};
template <class T> T &blank() { return *reinterpret_cast<T *>(4096); }
template <class T> Fields fields(ClewType &made) {
    made.kind = CLEW_STRUCT;
    return Fields{&made, (const char *)address(blank<T>())};
}

template <class T> ClewSize count(const void *container) { return static_cast<const T *>(container)->size(); }
template <class T> const void *data(const void *container) { return static_cast<const T *>(container)->data(); }
template <class T> void each(const void *container, ClewVisit *visit, void *context) {
    for (const typename T::value_type &item : *static_cast<const T *>(container)) visit(address(item), context);
}
template <class T> auto add_data(ClewType &made, Rank<1>) -> decltype(void(*any<const T>().data())) {
    made.data = data<T>;
}
template <class T> void add_data(ClewType &made, Rank<0>) { made.each = each<T>; }
template <class T, class Item> void container(ClewType &made, int kind) {
    made.kind = kind;
    made.item = type<typename Bare<Item>::Type>();
    made.count = count<T>;
    add_data<T>(made, Rank<1>());
}
template <class T> struct Adaptor : T {
    static const typename T::container_type &inside(const T &whole) { return whole.*&Adaptor::c; }
};
template <int I, class T> void add_items(Fields &, T *, Rank<0>) {}
template <int I, template <class...> class Tuple, class... Items>
typename If<(I < sizeof...(Items))>::Then add_items(Fields &add, Tuple<Items...> *, Rank<1>) {
    static const char name[] = {'0' + I, 0};
    add(name, get<I>(blank<Tuple<Items...>>()));
    add_items<I + 1>(add, (Tuple<Items...> *)0, Rank<1>());
}
template <class... Items> struct AreValues { static const bool value = true; };
template <class T, class... Rest> struct AreValues<T, Rest...> : AreValues<Rest...> {};
template <class T, class... Rest> struct AreValues<T &, Rest...> { static const bool value = false; };
template <class T, class... Rest> struct AreValues<T &&, Rest...> { static const bool value = false; };

template <class T> auto describe(ClewType &made, T *, Rank<9>) -> decltype(any<T>().clew_fields(any<Fields>())) {
    Fields add = fields<T>(made);
    blank<T>().clew_fields(add);
}
template <class T> auto describe(ClewType &made, T *, Rank<8>) -> decltype(void(any<T>().c_str())) {
    container<T, typename T::value_type>(made, CLEW_TEXT);
}
/* A map's item begins with its key. */
template <class T> auto describe(ClewType &made, T *, Rank<7>) -> decltype(void(any<typename T::key_type>())) {
    container<T, typename T::key_type>(made, CLEW_SET);
}
template <class T>
auto describe(ClewType &made, T *, Rank<6>) -> decltype(void(any<typename T::container_type>()), any<T>().pop()) {
    fields<T>(made)("", Adaptor<T>::inside(blank<T>()));
}
template <class T>
auto describe(ClewType &made, T *, Rank<5>)
    -> decltype(any<const T>().begin(), any<const T>().size(), void(any<typename T::value_type>())) {
    container<T, typename T::value_type>(made, CLEW_LIST);
}
template <template <class...> class Pair, class A, class B>
auto describe(ClewType &made, Pair<A, B> *, Rank<4>)
    -> decltype(void(any<Pair<A, B>>().second), typename If<AreValues<A, B>::value>::Then()) {
    Fields add = fields<Pair<A, B>>(made);
    add("first", blank<Pair<A, B>>().first);
    add("second", blank<Pair<A, B>>().second);
}
template <template <class...> class Tuple, class... Items>
auto describe(ClewType &made, Tuple<Items...> *tuple, Rank<3>)
    -> decltype(void(get<0>(*tuple)), tuple->swap(*tuple), typename If<AreValues<Items...>::value>::Then()) {
    Fields add = fields<Tuple<Items...>>(made);
    add_items<0>(add, tuple, Rank<1>());
}
template <class T> auto target(T *, Rank<1>) -> decltype(void(sizeof(T)), (const ClewType *)0) {
    return type<typename Bare<T>::Type>();
}
template <class T> const ClewType *target(T *, Rank<0>) { return 0; } /* void, a function, or not yet defined */
/* A smart pointer is read as a container of one item or none. */
template <class T> const void *pointed(const void *pointer) { return static_cast<const T *>(pointer)->get(); }
template <class T> auto describe(ClewType &made, T *, Rank<2>) -> decltype(void(any<typename T::element_type>())) {
    made.kind = CLEW_POINTER;
    made.item = target((typename T::element_type *)0, Rank<1>());
    made.data = pointed<T>;
}
template <class T> void describe(ClewType &made, T **, Rank<2>) {
    made.kind = CLEW_POINTER;
    made.item = target((T *)0, Rank<1>());
}
template <class T, ClewSize N> void describe(ClewType &made, T (*)[N], Rank<2>) {
    made.kind = CLEW_ARRAY;
    made.item = type<typename Bare<T>::Type>();
}
inline void describe(ClewType &made, char *, Rank<2>) { made.kind = CLEW_CHAR; }
inline void describe(ClewType &made, bool *, Rank<2>) { made.kind = CLEW_BOOL; }
template <class T> typename If<IsEnum<T>::value>::Then describe(ClewType &made, T *, Rank<2>) {
    made.kind = CLEW_SIGNED;
}
template <class T>
auto describe(ClewType &made, T *, Rank<1>) -> decltype(void(any<T>() % 1), typename If<!IsClass<T>::value>::Then()) {
    made.kind = T(-1) < T(0) ? CLEW_SIGNED : CLEW_UNSIGNED;
}
template <class T> void describe(ClewType &, T *, Rank<0>) {}

template <class T> const ClewType *type() {
    static ClewType made;
    if (!made.size) {
        made.size = sizeof(T);
        describe(made, (T *)0, Rank<9>());
    }
    return made.kind == CLEW_ARRAY ? clew_type(CLEW_ARRAY, made.size, made.item) : &made;
}

inline const void *base(const volatile void *pointer) { return (const void *)pointer; }
template <class T, class = typename If<IsClass<T>::value>::Then> const void *base(const T &whole) {
    return address(whole);
}

template <class T> T part(int site, int position, const void *base, T &&value) {
    clew_part(site, position, base, address(value), type_of(value));
    return static_cast<T &&>(value);
}
template <class T> T answer(int site, T value) {
    clew_answer(site, !!value);
    return value;
}
template <class T> T result(T &&value) {
    clew_result(address(value), type_of(value));
    return static_cast<T &&>(value);
}

/* An item of vector<bool> is a small object that stands for a bit. */
template <class T> int read_bit(const void *proxy) { return bool(*static_cast<const T *>(proxy)); }
template <class T>
auto bit_reader(Rank<1>) -> decltype(typename If<IsClass<T>::value>::Then(), copy<bool>(any<T>()), (ClewReadBit *)0) {
    return read_bit<T>;
}
template <class T> ClewReadBit *bit_reader(Rank<0>) { return 0; }
template <class T> T access(int site, T &&item) {
    clew_access(site, address(item), type_of(item), bit_reader<T>(Rank<1>()));
    return static_cast<T &&>(item);
}
}

#define CLEW_BASE(...) clew::base(__VA_ARGS__)
#define CLEW_PART(...) clew::part(__VA_ARGS__)
#define CLEW_ACCESS(...) clew::access(__VA_ARGS__)
#define CLEW_ANSWER(...) clew::answer(__VA_ARGS__)
#define CLEW_RESULT(...) clew::result(__VA_ARGS__)
