export * from "@sint/client";
