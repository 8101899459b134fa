//! Reads captures that the tests build themselves.

#![cfg(test)]

mod build;
mod compression;
mod duplicates;
mod files;
mod fragments;
mod joined;
mod limits;
mod links;
mod record;
mod robustness;
mod silences;
mod tcp;
mod tcp_model;
mod tunnels;
