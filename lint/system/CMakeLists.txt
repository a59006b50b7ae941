benchlint_layer(system PUBLIC fmt::fmt Threads::Threads)
