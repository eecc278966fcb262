package mill

object Wind {
    @Deprecated("call gust") fun blow() {}
}
