//! Reads capture files into UDP datagrams and TCP streams.
